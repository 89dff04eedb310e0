## The commands resources, read, prompts, prompt and request

cli-value-method = METHOD
cli-read-arg-uri = The resource’s URI, or a template to fill with --arg
cli-read-arg-arg = Fill a variable of the template (repeatable)
cli-read-arg-complete = Print the server’s suggestions for a variable typed this far, and read nothing
cli-read-arg-save = Write the resource’s own bytes to this file
cli-read-arg-follow = Subscribe, and read it again at each update
cli-prompt-arg-name = The name of the prompt
cli-prompt-arg-arg = Give an argument (repeatable)
cli-prompt-arg-complete = Print the server’s suggestions for an argument typed this far, in place of the prompt
cli-request-arg-method = Any method; one under notifications/ is sent as a notification
cli-request-arg-json = Its parameters: JSON, @FILE, or - for stdin
inventory-resources =
    { $count ->
        [one] { $count } resource
       *[other] { $count } resources
    }
inventory-templates =
    { $count ->
        [one] { $count } template
       *[other] { $count } templates
    }
inventory-prompts =
    { $count ->
        [one] { $count } prompt
       *[other] { $count } prompts
    }
inventory-no-resources = { $server } does not offer resources.
inventory-no-prompts = { $server } does not offer prompts.
inventory-unknown-prompt = The server has no prompt “{ $name }”. The nearest is “{ $nearest }”.
inventory-no-such-prompt = The server has no prompt “{ $name }”, or any other.
inventory-bad-argument = --arg takes NAME=VALUE.
inventory-unknown-argument = There is no argument “{ $name }”. The nearest is “{ $nearest }”.
inventory-no-arguments = There is no argument “{ $name }”, or any other. Leave it out.
inventory-missing-argument = The argument “{ $name }” is required. Add --arg { $name }=VALUE.
inventory-not-one-content = The reply is not a single text or blob, so nothing was saved. Use --format json without --save to see it.
inventory-saved = Saved { $size } to { $path }.

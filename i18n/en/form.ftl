## Why a field is refused. Each follows the name of the field.

form-blank = needs a value: fill it in or remove it
form-undeclared = is not declared by the schema
form-undeclared-near = is not declared by the schema; did you mean { $nearest }?
form-displaced = belongs to another variant than the one in force
form-no-children = is beneath a field that is neither a list nor an object
form-bad-index = is in a list, so it needs an index; the next free one is { $next }
form-too-deep = is nested more than { $limit } levels deep
form-json-invalid = is not valid JSON at line { $line }, column { $column }
form-json-unfinished = is not valid JSON: it stops before its end
form-decimal-comma = a number takes a decimal point and no separator, as in { $number }
form-json-too-deep = is JSON nested more than 128 levels deep

## What a field takes

form-range = { $least } to { $most }
form-at-least = { $least } or more
form-at-most = up to { $most }
form-bound-multiple = multiple of { $step }
form-bound-length = length: { $range }
form-bound-items = items: { $range }
form-bound-members = members: { $range }
form-bound-unique = no repeats
form-bound-pattern = pattern: { $pattern }
form-variant-with = with { $names }

## The form on screen

form-root = variant
form-add-item = add an item
form-add-entry = add an entry
form-entry-name = type its name
form-no-fields = There is nothing to fill in.
form-defaulted = { $value } (sent by default)
form-unset-default = – (default: { $value })
form-default = default: { $value }
form-examples = for example: { $values }
form-required = required
form-optional = optional
form-deprecated = deprecated
form-items =
    { $count ->
        [one] { $count } item
       *[other] { $count } items
    }
form-variant-automatic = automatic: follow what is typed
form-list-count = { $shown }/{ $count }
form-list-filter = Type to filter
form-list-tick = Type to filter; Space ticks
form-list-nothing = Nothing matches.
form-raw-hint = { $back } back to the fields · { $editor } your editor
form-stays-raw = The text { $problem }. Correct it, or undo, to get back to the fields.
form-no-example = No valid example was found for this schema.
form-rename-title = Rename
form-rename-text = New name for “{ $name }”. Its value is kept.
form-name-taken = “{ $name }” already has a value. Remove it, or choose another name.
form-no-empty = This field has no empty value.
form-editor-failed = Cannot run { $editor }: { $cause }. Set $EDITOR to your editor.
form-editor-gave-up = { $editor } ended with an error, so the field is unchanged.
form-hint-choose = choose
form-hint-unfold = unfold
form-hint-add = add
form-hint-complete = complete
form-hint-suggestions = suggestions
form-hint-variant = variant
form-hint-reveal = reveal
form-hint-remove = remove
form-hint-rename = rename
form-hint-move = move
form-hint-unset = unset
form-hint-editor = editor
form-hint-line = new line

## Its keys

keys-form = Form
key-form-next = Next field
key-form-previous = Previous field
key-form-enter = Move on; add, on a row that adds; break the line, in a text of several
key-form-down = Down a line or a field
key-form-up = Up a line or a field
key-form-raw = Switch between the fields and raw JSON
key-form-raw-short = JSON
key-form-example = Fill in a valid example
key-form-example-short = example
key-form-unset = Unset the field, or remove the item
key-form-rename = Rename the entry
key-form-null = Set the field to null
key-form-empty = Set the empty value: "", [] or {"{}"}
key-form-variant = Pick the type or the variant
key-form-offers = List the choices or the suggestions
key-form-line = Start a new line in the field
key-form-editor = Edit the field in $EDITOR
key-form-move-up = Move the item up
key-form-move-down = Move the item down
key-form-undo = Undo
key-form-redo = Redo
key-form-reveal = Reveal or mask the secrets
key-form-reset = Clear the form
keys-form-list = List of choices
key-form-list-take = Take the selected choice
key-form-list-take-short = choose
key-form-list-down = Next choice
key-form-list-up = Previous choice
key-form-list-page-down = Next page of choices
key-form-list-page-up = Previous page of choices
key-form-list-next = Go to the next field

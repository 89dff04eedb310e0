## Help

cli-heading-usage = Usage:
cli-heading-commands = Commands
cli-heading-options = Options
cli-heading-target = Target
cli-heading-common = Common options
cli-heading-name = Name
cli-heading-synopsis = Synopsis
cli-heading-notes = Examples and exit codes
cli-after-help =
    Examples:
      mcp-inspect --demo
      mcp-inspect -- node server.js
      mcp-inspect localhost:3000/mcp
      mcp-inspect check --level warning --allow-unjudged -- python server.py

    Exit codes:
      0  done, nothing wrong
      1  the server fell short: a rule, a call, an eval, a breaking change or a budget
      2  wrong usage, settings or arguments; nothing was called
      3  a login is needed
      4  the server could not be reached, died or timed out
      5  nothing failed, but a rule could not be judged or an eval could not be run

cli-inspect = A terminal inspector for MCP servers: token cost, forms and conformance verdicts
cli-inspect-usage =
    mcp-inspect [OPTIONS] [TARGET]
    mcp-inspect COMMAND [OPTIONS] TARGET
cli-tools = List the tools and what they cost in tokens
cli-tools-usage = mcp-inspect tools [OPTIONS] TARGET
cli-call = Call a tool
cli-call-usage = mcp-inspect call TOOL [OPTIONS] TARGET
cli-check = Judge the server against the rules
cli-check-usage = mcp-inspect check [OPTIONS] TARGET
cli-resources = List the resources and their templates
cli-resources-usage = mcp-inspect resources [OPTIONS] TARGET
cli-read = Read a resource
cli-read-usage = mcp-inspect read URI [OPTIONS] TARGET
cli-prompts = List the prompts
cli-prompts-usage = mcp-inspect prompts [OPTIONS] TARGET
cli-prompt = Get a prompt
cli-prompt-usage = mcp-inspect prompt NAME [OPTIONS] TARGET
cli-request = Send any request
cli-request-usage = mcp-inspect request METHOD [OPTIONS] TARGET
cli-snapshot = Write what is served as stable JSON
cli-snapshot-usage = mcp-inspect snapshot [OPTIONS] TARGET
cli-diff = Show what changed since a snapshot
cli-diff-usage = mcp-inspect diff OLD [OPTIONS] TARGET
cli-eval = Run the cases of evals/evals.json
cli-eval-usage = mcp-inspect eval [OPTIONS] TARGET
cli-rules = List the rules, or explain one
cli-rules-usage = mcp-inspect rules [ID]
cli-servers = List the servers declared in this machine's client configs
cli-servers-usage = mcp-inspect servers [OPTIONS]
cli-logout = Revoke and forget a stored login
cli-logout-usage = mcp-inspect logout TARGET | --all
cli-completions = Print completions for a shell
cli-completions-usage = mcp-inspect completions SHELL
cli-completions-arg-shell = bash, elvish, fish, powershell or zsh
cli-man = Print the man page
cli-man-usage = mcp-inspect man

cli-arg-help = Show this help
cli-arg-version = Show the version
cli-arg-lang = Language, such as en or fr (default: the system's)
cli-arg-theme = Theme: terminal, dark, light, high-contrast, colour-blind, or one of your own
cli-arg-format = Output format: text or json
cli-arg-output = Write the result to this file
cli-arg-tokenizer = Count with o200k_base (default) or cl100k_base
cli-arg-timeout = Seconds to wait for a reply or for progress, above 0 (default: 60)
cli-arg-max-timeout = Seconds that progress can extend a call to (default: 600)
cli-arg-connect-timeout = Seconds to wait for the server to start and answer (default: 60)
cli-arg-record = Record the connection to this file, credentials masked
cli-arg-no-history = Keep no history of calls on disk
cli-arg-audit-log = Append a JSON line to this file for each call

cli-arg-words = An address, or a command with no flags of its own
cli-arg-command = After --, the command that starts the server, passed on untouched
cli-arg-demo = The built-in server
cli-arg-server = A server from a client config; see the servers command
cli-arg-config = The client config to read
cli-arg-from = A snapshot or a recording, with no server
cli-arg-env = Set a variable for the server, as NAME=VALUE, or pass on your own, as NAME (repeatable)
cli-arg-env-file = Read the server's variables from this file (repeatable)
cli-arg-cwd = Start the server in this folder
cli-arg-clean-env = Pass on only the variables that real clients pass
cli-arg-header = Send a header, as 'Name: value' (repeatable)
cli-arg-transport = Force a transport: http (Streamable HTTP) or sse (default: try both)
cli-arg-ca-cert = Also trust the authorities in this PEM file (repeatable)
cli-arg-proxy = Go through this proxy (default: HTTPS_PROXY and its siblings)
cli-arg-client-id = A registered OAuth client; its secret is read from MCP_INSPECT_CLIENT_SECRET
cli-arg-client-metadata = The address of an OAuth client metadata document
cli-arg-scope = Ask for this OAuth scope (repeatable)
cli-arg-client-credentials = Log in as the client itself, with no browser, as CI does
cli-arg-client-key = A PEM private key that signs for the client, in place of its secret
cli-arg-redirect-uri = The redirect address of the login (default: http://127.0.0.1:PORT/callback)
cli-arg-callback-port = The loopback port of the login callback (default: any free one)
cli-arg-protocol = auto (default), legacy, modern, or a revision such as 2025-06-18
cli-arg-offer = Advertise elicitation, sampling or roots; some servers then list more tools
cli-arg-root = Give the server this folder as a root (repeatable)
cli-arg-log-level = Ask for log messages from this level up, such as debug or warning
cli-inspect-arg-descriptions = Your own translations of descriptions: a Fluent file for each language
cli-inspect-arg-ascii = Draw lines and symbols in ASCII

cli-value-language = LANGUAGE
cli-value-name = NAME
cli-value-format = FORMAT
cli-value-file = FILE
cli-value-folder = DIR
cli-value-path = PATH
cli-value-seconds = SECONDS
cli-value-number = N
cli-value-shell = SHELL
cli-value-target = TARGET
cli-value-command = COMMAND
cli-value-typed = NAME=TEXT
cli-value-variable = NAME=VALUE
cli-value-header = HEADER
cli-value-url = URL
cli-value-uri = URI
cli-value-json = JSON
cli-value-id = ID
cli-value-level = LEVEL

## Usage errors

label-error = error:
label-warning = warning:
usage-unknown-argument = Unknown argument { $argument }.
usage-unknown-command = Unknown command “{ $command }”. Did you mean { $nearest }?
usage-before-command = --{ $flag } comes before the command. Put it after “{ $command }”.
usage-nearest = Did you mean { $nearest }?
usage-server-arguments = If it is meant for the server, put the whole command after --, as in: mcp-inspect -- npx -y my-server
usage-missing-value = { $argument } needs a value.
usage-wrong-value = { $argument } cannot take “{ $value }”.
usage-choices = Choose among: { $choices }.
usage-missing-argument = Missing: { $arguments }.
usage-repeated = { $argument } can be given only once.
usage-conflict = { $argument } cannot go with { $other }.
usage-not-utf8 = An argument is not valid UTF-8. Only the server's command, after --, may hold other bytes.
usage-other = This command line cannot be read.
usage-see-help = Add --help to see what is accepted.
usage-format = This command does not offer that --format. Choose among: { $formats }.
output-failed = Cannot write the result: { $cause }.
runtime-failed = Cannot start: { $cause }.
ending-waits-for-one = Waiting for { $program } (process { $pid }) to exit…
ending-waits-for-several = Waiting for { $count } processes to exit…
ending-may-stop = { $waiting } Ctrl+C stops waiting.
inspect-no-terminal = The inspector needs a terminal. In a script or a pipe, use “mcp-inspect tools” or “mcp-inspect check”.
inspect-terminal-failed = The terminal stopped answering: { $cause }.

## Targets

target-missing = No server was named. Give an address, a command after --, --server NAME, --from FILE or --demo.
target-several = Name one server only: an address, a command after --, --server, --from or --demo.
target-after-address = “{ $word }” follows the address, which stands alone. Remove it, or put a command after --.
target-bad-address = “{ $address }” is not an http or https address. Write it as http://localhost:3000/mcp.
target-bad-variable = --env takes NAME=VALUE, or the name of a variable that is set, as in: -e API_URL=http://localhost
target-bad-header = --header takes a name, a colon and a value on one line, as in: -H 'X-Team: blue'
target-flag-alone = { $flag } applies to one server, and none was named. Add an address, a command after --, or --server NAME.
target-http-only = { $flag } applies to an address, not to a command. Remove it, or give the server's address.
target-stdio-only = { $flag } applies to a command that we start, not to an address. Remove it, or use -H to send a header.
target-needs-server = This command needs a running server, and { $path } is a file. Give an address, or a command after --.
target-no-demo = Cannot find this program in order to start the demo: { $cause }.

## Settings

file-problem = { $path }:{ $line }: { $problem }
toml-syntax = this is not valid TOML: { $source }. Check its quotes and brackets, and that no key is given twice.
toml-unknown-key = unknown key “{ $key }”. The nearest valid key is “{ $nearest }”.
toml-unknown-choice = unknown value “{ $value }”. Choose among: { $choices }.
toml-missing-key = the key “{ $key }” is missing. Add it.
toml-wrong-value =
    wrong value in “{ $source }”. { $kind ->
        [boolean] Write true or false.
        [string] Write text between quotes.
        [list] Write a list between square brackets.
        [colour] Write a colour as "#rrggbb", a name such as "red", or "default".
        [count] Write a whole number, without quotes.
        [seconds] Write a number of seconds above 0, without quotes.
        [table] Write a table, under a heading between square brackets.
       *[other] See docs/settings.md for what this key takes.
    }
settings-user-only = “{ $key }” cannot be set from a folder's file. Move it to your own config.toml.
settings-unknown-language = Unknown language “{ $tag }”. Choose among: { $known }.
env-file-no-name = this line is not NAME=value. Mend it, or start it with # to leave it out.
env-file-quote = the quotes of this value do not match. Close them at the end of the value.

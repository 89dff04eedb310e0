## X-1

rule-x-1-title = Tool names keep to clients’ known limits
rule-x-1-reason = The protocol allows dots and 128 characters. Clients rename such a tool, and model APIs have been reported to fail every prompt over one name.
rule-x-1-fix = Use only letters, digits, _ and -, and keep the server’s name plus the tool’s under 60 characters.
rule-x-1-renamed =
    { $count ->
        [0] No measured client renames the tool.
       *[other] The tool is renamed by { $clients } (measured).
    }
rule-x-1-dropped = with its prefix the name is too long, and the tool is dropped by { $clients } (measured)
rule-x-1-character = the name holds “{ $character }”, which Claude Desktop and the OpenAI API were reported to refuse (2026-06, 2026-01). { $renamed }
rule-x-1-character-fix = Rename the tool with only ASCII letters, digits, _ and -.
rule-x-1-dot = the name holds a dot, which Claude Desktop was reported to refuse (2026-06). { $renamed }
rule-x-1-dot-fix = Write _ in place of each dot.
rule-x-1-long = the name has { $length } characters; Claude Desktop and the OpenAI API were reported to stop at { $limit } (2026-06, 2026-01). { $renamed }
rule-x-1-long-fix = Shorten the name, so that with the server’s name it stays under 60 characters.
rule-x-1-with-server = with the server’s name it has { $length } characters; Cursor was reported to drop a tool from { $limit } (2026-02)
rule-x-1-with-server-fix = Shorten the tool’s name or the server’s, to under 60 characters together.

## X-2

rule-x-2-title = Argument names keep to clients’ known limits
rule-x-2-reason = One refused argument name costs the whole tool. The Anthropic API was reported to fail every prompt over it (2026-09).
rule-x-2-fix = Rename the argument with at most 64 ASCII letters, digits, _, . and -.
rule-x-2-name = the tool is dropped by { $clients } (measured). { $cause }

## X-3

rule-x-3-title = Input schemas have no combinator at the root
rule-x-3-reason = Some clients want one object with properties at the root. They flatten or strip anything else there, though they take it further down.
rule-x-3-fix = List every argument under properties, and move the choice into one of them or into the handler.
rule-x-3-refused = the Anthropic API was reported to refuse { $keyword } at the root (2026-08)
rule-x-3-flattened = { $keyword } at the root is merged into one object by { $clients } (measured), and the Anthropic API was reported to refuse it (2026-08)
rule-x-3-dropped = “{ $keyword }” at the root is deleted by { $client }, with all that it holds (its source, 2026-03)

## X-4

rule-x-4-title = Arrays have items, and the root has properties
rule-x-4-reason = Both are optional in JSON Schema, but without them a client guesses, and a model API may fail every prompt.
rule-x-4-fix = Add items with the schema of an element, even beside prefixItems; or take a list of fixed length in place of a tuple.
rule-x-4-no-items = the array “{ $name }” has no items, which the OpenAI API was reported to refuse (2026-02)
rule-x-4-guessed-items = the array “{ $name }” has no items: it becomes a list of strings in { $clients } (measured), and the OpenAI API was reported to refuse it (2026-02)
rule-x-4-no-properties = the root has no properties, which the OpenAI API was reported to refuse (2026-02)
rule-x-4-no-properties-fix = Add "properties": {"{"}{"}"} to the input schema.

## X-5

rule-x-5-title = items and exclusive bounds are not in an outdated form
rule-x-5-reason = Some clients read every schema as 2020-12, whatever it declares, and refuse the older forms.
rule-x-5-fix = Write a tuple with prefixItems, and give exclusiveMinimum or exclusiveMaximum the bound itself.
rule-x-5-tuple = items is an array, for which the tool is dropped by { $clients } (measured)
rule-x-5-tuple-fix = Move the array to prefixItems, or take a list of one type with a fixed length.
rule-x-5-boolean = { $keyword } is a boolean, for which the tool is dropped by { $clients } (measured)
rule-x-5-boolean-fix = Give the keyword the bound itself, as in "exclusiveMinimum": 0, and drop minimum or maximum.

## X-6

rule-x-6-title = No argument or output member has a blank schema that harms clients
rule-x-6-reason = With no type to go by, some clients list no tool of the server, and others send the value as a string.
rule-x-6-fix = Give the property a type, or an anyOf of the types that it takes.
rule-x-6-boolean = the schema of “{ $name }” is a boolean, for which no tool of the server is listed by { $clients } (measured)
rule-x-6-empty = the schema of “{ $name }” is empty; Claude Code 2.1.233 was reported to send numbers and objects there as strings (2026-08)

## X-7

rule-x-7-title = Patterns have no lookaround
rule-x-7-reason = Some model APIs have been reported to compile patterns with an engine that has none, and to fail every prompt. Early releases of Zod 4 wrote one for an e-mail address.
rule-x-7-fix = Serve a simpler pattern or a format, and keep the strict check in the handler.
rule-x-7-lookaround = the pattern of “{ $name }” has a lookaround, which OpenAI and Azure were reported to refuse (2026-09)

## X-8

rule-x-8-title = Output schemas do not declare draft-07
rule-x-8-reason = Clients were reported in 2026-08 and 2026-09 to list such a tool, then refuse every call. A call works in Claude Code 2.1.358, Codex 0.177.3, Gemini CLI 0.72.0 and opencode 1.19.5 (measured), so this is only a precaution.
rule-x-8-fix = Leave $schema out of the outputSchema.
rule-x-8-no-output = it has no outputSchema
rule-x-8-draft-07 = the outputSchema declares draft-07: calls work in Claude Code 2.1.358 and three other measured clients, but Claude Desktop was reported to refuse them (2026-09)

## X-9

rule-x-9-title = Enums are strings, and types are single
rule-x-9-reason = Gemini’s schema format has been reported to take only string enums, and one type for each value.
rule-x-9-fix = Use string choices or numeric bounds in place of the enum, and anyOf in place of a list of types.
rule-x-9-enum = the enum of “{ $name }” holds non-strings, which the Gemini API was reported to refuse (2026-01)
rule-x-9-enum-fix = Make the choices strings, or replace the enum with minimum and maximum.
rule-x-9-types = “{ $name }” lists several types, which VS Code rewrote for Gemini models (its source, 2026-03)
rule-x-9-types-fix = Write an anyOf with one branch for each type.

## X-10

rule-x-10-title = Descriptions and instructions fit in 4,096 characters
rule-x-10-reason = Some clients cut the rest, so the model never reads it.
rule-x-10-fix = Put what matters first, and move the rest to argument descriptions or a resource.
rule-x-10-cut = the end is lost in { $clients } (measured). { $cause }
rule-x-10-instructions-fix = Put what matters first, and move the rest to the tools’ descriptions or a resource.

## X-11

rule-x-11-title = No measured client strips an input schema for its size
rule-x-11-reason = Some clients shrink a larger schema, and its descriptions go first.
rule-x-11-fix = Drop unused definitions, shorten descriptions, or split the tool.
rule-x-11-large = the input schema is too large for { $clients } (measured). { $cause }

## X-12

rule-x-12-title = There are at most 128 tools
rule-x-12-reason = Some clients cap the tools of all their servers together, so one that is over the cap alone cannot be used whole.
rule-x-12-fix = Merge tools that differ by an argument, or let the user choose which groups of tools are served.
rule-x-12-many = { $count } tools are served: { $limits }

## X-14

rule-x-14-title = No measured client drops a tool or the list for another cause
rule-x-14-reason = A client that cannot read a definition leaves it out in silence, and some then list nothing of the server. X-1, X-2, X-5 and X-6 report the causes that are their subject.
rule-x-14-fix = Change what the finding points at, then look at the tool as that client sees it.
rule-x-14-dropped = the tool is dropped by { $clients } (measured). { $cause }
rule-x-14-list-lost = no tool of the server is listed by { $clients } (measured). { $cause }
rule-x-14-later-pages = only the first page of the list is read by { $clients } (measured); tools left out: { $count }
rule-x-14-later-pages-fix = Serve every tool on the first page.

## X-15

rule-x-15-title = A limit that a client removes is repeated in a description
rule-x-15-reason = The model cannot keep to a limit that it never sees, and the server then refuses its call.
rule-x-15-fix = Say the limit in the argument’s description too, as in “from 1 to 50”, or give an example of the format.
rule-x-15-unseen = the model never sees { $keywords } in { $clients } (measured), and no description repeats it

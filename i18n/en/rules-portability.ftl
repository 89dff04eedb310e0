## X-1

rule-x-1-title = Tool names suit every client
rule-x-1-reason = The protocol allows dots and 128 characters, but model APIs do not, and one refused name fails every prompt.
rule-x-1-fix = Use only letters, digits, _ and -, and keep the server’s name plus the tool’s under 60 characters.
rule-x-1-character = the name holds “{ $character }”, refused by Claude (2026-06) and the OpenAI API (2026-01)
rule-x-1-long = the name has { $length } characters; Claude (2026-06) and the OpenAI API (2026-01) stop at { $limit }
rule-x-1-with-server = with the server’s name it has { $length } characters; Cursor (2026-02) drops a tool from { $limit }

## X-2

rule-x-2-title = Argument names suit every client
rule-x-2-reason = One refused argument name fails every prompt, even if the tool is never called.
rule-x-2-fix = Rename the argument with at most 64 ASCII letters, digits, _, . and -.
rule-x-2-name = the Anthropic API (2026-09) refuses the argument name “{ $name }”

## X-3

rule-x-3-title = Input schemas have a plain root
rule-x-3-reason = Clients want one object with properties at the root. They refuse or strip anything else there, though they take it further down.
rule-x-3-fix = List every argument under properties, and move the choice into one of them or into the handler.
rule-x-3-refused = { $keyword } at the root fails the request in the Anthropic API (2026-08), and VS Code Copilot (2026-03) deletes it
rule-x-3-dropped = VS Code Copilot (2026-03) deletes “{ $keyword }” at the root, with all that it holds

## X-4

rule-x-4-title = Arrays have items, and the root has properties
rule-x-4-reason = Both are optional in JSON Schema, but some clients fail every prompt without them.
rule-x-4-fix = Add items with the schema of an element, even beside prefixItems.
rule-x-4-no-items = the array “{ $name }” has no items, which fails the OpenAI API (2026-02) and VS Code Copilot (2026-03)
rule-x-4-no-properties = the root has no properties, which fails the OpenAI API (2026-02)
rule-x-4-no-properties-fix = Add "properties": {"{"}{"}"} to the input schema.

## X-5

rule-x-5-title = Schemas use no keyword in an outdated form
rule-x-5-reason = Some clients read every schema as 2020-12, whatever it declares, and refuse the older forms.
rule-x-5-fix = Write a tuple with prefixItems, and give exclusiveMinimum or exclusiveMaximum the bound itself.
rule-x-5-tuple = “{ $name }” gives items as an array, which fails the Anthropic API (2026-08)
rule-x-5-boolean = “{ $name }” has a boolean { $keyword }, which fails the Anthropic API (2026-08)

## X-6

rule-x-6-title = No property has an empty schema
rule-x-6-reason = With no type to go by, a client refuses the list or sends the value as a string.
rule-x-6-fix = Give the property a type, or an anyOf of the types that it takes.
rule-x-6-true = the schema of “{ $name }” is true, for which Claude Code (2026-08) refuses the whole list
rule-x-6-empty = the schema of “{ $name }” is empty, so Claude Code (2026-08) sends numbers and objects as strings

## X-7

rule-x-7-title = Patterns have no lookaround
rule-x-7-reason = Some model APIs compile patterns with an engine that has none, and fail every prompt. Zod 4 writes one for an e-mail address.
rule-x-7-fix = Serve a simpler pattern or a format, and keep the strict check in the handler.
rule-x-7-lookaround = the pattern of “{ $name }” has a lookaround, which fails OpenAI and Azure (2026-09)

## X-8

rule-x-8-title = Output schemas do not declare draft-07
rule-x-8-reason = Some clients list such a tool, then refuse every call before sending it.
rule-x-8-fix = Leave $schema out of the outputSchema.
rule-x-8-no-output = it has no outputSchema
rule-x-8-draft-07 = the outputSchema declares draft-07, so Claude Desktop and Claude Code (2026-09) refuse every call

## X-9

rule-x-9-title = Enums are strings, and types are single
rule-x-9-reason = Gemini’s schema format has only string enums, and one type for each value.
rule-x-9-fix = Use string choices or numeric bounds in place of the enum, and anyOf in place of a list of types.
rule-x-9-enum = the enum of “{ $name }” holds non-strings, which fails the Gemini API (2026-01)
rule-x-9-types = “{ $name }” lists several types, which VS Code rewrites for Gemini models (2026-03)

## X-10

rule-x-10-title = Descriptions fit in 2,048 characters
rule-x-10-reason = Some clients cut the rest without a word, so the model never reads it.
rule-x-10-fix = Put what matters first, and move the rest to argument descriptions or a resource.
rule-x-10-description = the description has { $length } characters; Claude Code (2026-08) cuts it at { $limit }
rule-x-10-instructions = the instructions have { $length } characters; Claude Code (2026-08) cuts them at { $limit }

## X-11

rule-x-11-title = Input schemas fit in 5,000 bytes
rule-x-11-reason = Some clients shrink a larger schema by stripping its descriptions, then its definitions, then its structure.
rule-x-11-fix = Drop unused definitions, shorten descriptions, or split the tool.
rule-x-11-large = the input schema has { $bytes } bytes; Codex (2026-07) strips it down above { $limit }

## X-12

rule-x-12-title = There are at most 128 tools
rule-x-12-reason = Clients cap the tools of all their servers together, so one that is over the cap alone cannot be used whole.
rule-x-12-fix = Merge tools that differ by an argument, or let the user choose which groups of tools are served.
rule-x-12-many = { $count } tools are served; the OpenAI API (2025-06) and VS Code Copilot (2026-03) stop at { $limit }

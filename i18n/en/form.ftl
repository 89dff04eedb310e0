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

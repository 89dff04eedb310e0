## C-2

rule-c-2-tool-name = “{ $name }” is not lower-case snake_case

## C-2

rule-c-2-tool-name = « { $name } » n’est pas en snake_case minuscule

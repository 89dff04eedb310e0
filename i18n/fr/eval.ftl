## Le fichier

eval-file-not-json = le JSON est invalide à la ligne { $line }, colonne { $column } ; corrigez-le à cet endroit
eval-file-newer = il est au format { $format }, plus récent que ce programme ; mettez mcp-inspect à jour
eval-file-no-list = il lui faut une liste de cas sous « evals » ou « cases »

## Pourquoi un cas n’est pas exécuté

eval-case-not-an-object = ce n’est pas un objet ; donnez-lui « tool », « input » et « expect »
eval-case-only-prose = seul un modèle ou une personne peut en juger ; ajoutez « input » et un objet « expect »
eval-case-no-tool = il ne nomme aucun outil ; ajoutez « tool »
eval-case-bad-input = « input » doit être un objet d’arguments
eval-case-bad-error = « { $key } » doit valoir true ou false
eval-case-bad-contains = « contains » doit être un texte ou une liste de textes
eval-case-bad-values = « values » doit être un objet dont les clés sont des pointeurs JSON, comme /structuredContent/total
eval-case-unknown-key = « expect » contient la clé inconnue « { $key } » ; utilisez « error », « contains » ou « values »

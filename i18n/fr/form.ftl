## Pourquoi un champ est refusé. Chaque message suit le nom du champ.

form-blank = attend une valeur : renseignez-le ou retirez-le
form-undeclared = n’est pas déclaré par le schéma
form-undeclared-near = n’est pas déclaré par le schéma ; vouliez-vous dire { $nearest } ?
form-displaced = appartient à une autre variante que celle en cours
form-no-children = se trouve sous un champ qui n’est ni une liste ni un objet
form-bad-index = est dans une liste et demande un indice ; le prochain libre est { $next }
form-too-deep = est imbriqué sur plus de { $limit } niveaux
form-json-invalid = n’est pas du JSON valide à la ligne { $line }, colonne { $column }
form-json-unfinished = n’est pas du JSON valide : il s’arrête avant la fin
form-json-too-deep = est du JSON imbriqué sur plus de 128 niveaux

## Ce qu’un champ accepte

form-range = de { $least } à { $most }
form-at-least = { $least } ou plus
form-at-most = jusqu’à { $most }
form-bound-multiple = multiple de { $step }
form-bound-length = longueur : { $range }
form-bound-items = éléments : { $range }
form-bound-members = membres : { $range }
form-bound-unique = sans doublon
form-bound-pattern = motif : { $pattern }
form-variant-with = avec { $names }

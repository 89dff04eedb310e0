## Économies

cost-waste = Les définitions inutilisées coûtent { $count } jetons, soit { $percent } % du total.
cost-cut-unused = Définitions inutilisées
cost-cut-unused-advice = Aucun $ref n’y mène. Ne donnez à chaque outil que les $defs dont il se sert.
cost-cut-titles = Titres générés
cost-cut-titles-advice = Chacun ne fait que répéter le nom voisin. Faites-les omettre par le générateur de schémas.
cost-cut-schema = $schema
cost-cut-schema-advice = Ces schémas ont le même sens dans le dialecte par défaut : inutile d’en nommer un.
cost-cut-repeats = Texte répété
cost-cut-repeats-advice = Trois outils ou plus disent la même chose. Dites-la une fois dans les instructions, si vos clients les transmettent au modèle.
cost-no-savings = Rien à économiser : ni définition inutilisée, ni titre généré, ni $schema superflu, ni texte répété.

## Chiffres

cost-more = +{ $count }
cost-less = −{ $count }
cost-moved = { $before } → { $after } ({ $difference })
cost-of-window = { $percent } % d’une fenêtre de contexte de { $window } jetons
cost-of-ceiling = { $percent } % du plafond de { $ceiling } jetons

## La commande tools

cli-tools-arg-budget = Sortir avec le code 1 si le total dépasse ce nombre de jetons
cli-tools-arg-by-cost = Lister d’abord l’outil le plus coûteux
cli-tools-arg-savings = Mesurer aussi ce qui peut être économisé
cli-tools-arg-slim = Montrer les définitions sans leur superflu : en diff, ou en instantané avec --format json
tools-column-name = Outil
tools-column-tokens = Jetons
tools-column-description = Description
tools-count =
    { $count ->
        [0] Aucun outil
        [one] { $count } outil
       *[other] { $count } outils
    }
tools-instructions = Instructions
tools-total = Total
tools-of-budget = { $percent } % du budget de { $budget } jetons
tools-over-budget = Le total de { $total } jetons dépasse de { $over } le budget de { $budget }. Pour voir ce qui peut être économisé, ajoutez --savings.
tools-waste-hint = Aucun $ref n’y mène. --savings mesure chaque économie, et --slim montre le résultat.
tools-savings = Économies, mesurées une à une
tools-saving =
    −{ $tokens } ({ $percent } %) dans { $count ->
        [one] { $count } outil
       *[other] { $count } outils
    }
tools-slim-hint = --slim montre les définitions allégées en diff, et --slim --format json les exporte.
tools-slimmed =
    { $count ->
        [one] { $count } outil allégé
       *[other] { $count } outils allégés
    } : { $moved }

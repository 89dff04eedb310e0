## Économies

cost-waste = Les définitions inutilisées coûtent { $count } jetons, soit { $percent } % du total.
cost-cut-unused = Définitions inutilisées
cost-cut-unused-advice = Aucun $ref n’y mène. Ne donnez à chaque outil que les $defs dont il se sert.
cost-cut-titles = Titres générés
cost-cut-titles-advice = Chacun ne fait que répéter le nom de son champ. Réglez le générateur de schémas pour qu’il les omette.
cost-cut-schema = $schema
cost-cut-schema-advice = Ces schémas ont le même sens dans le dialecte par défaut : inutile d’en nommer un.
cost-cut-inlined = Répétés dans un outil
cost-cut-inlined-advice = Un outil écrit plusieurs fois le même sous-schéma. Placez-le une fois dans $defs, et renvoyez-y par $ref. FastMCP recopie les modèles, sauf avec dereference_schemas=False.
cost-cut-nullable = Branches null
cost-cut-nullable-advice = Une branche null et une valeur par défaut null ne font que répéter que le champ est facultatif. Omettez-les, sauf si des appelants envoient null.
cost-cut-shared = Répétés entre outils
cost-cut-shared-advice = Plusieurs outils écrivent le même objet, et aucun $ref ne passe d’un outil à l’autre. Fusionnez ces outils, passez un identifiant, ou décrivez l’objet dans l’un et citez-le dans les autres, où les clients ne pourront plus le vérifier.
cost-cut-repeats = Texte répété
cost-cut-repeats-advice = Au moins trois outils répètent le même texte. Écrivez-le une seule fois dans les instructions, si vos clients les transmettent au modèle.
cost-no-savings = Rien à économiser : ni définition inutilisée, ni titre généré, ni $schema ou null superflu, ni sous-schéma ou texte répété.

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
tools-at-least = au moins { $share }, car la liste est incomplète
tools-over-budget = Le total de { $total } jetons dépasse de { $over } le budget de { $budget }. Pour voir ce qui peut être économisé, ajoutez --savings.
tools-over-budget-as = Le total de { $total } jetons dépasse de { $over } le budget de { $budget }. Pour voir ce qui peut être économisé, remplacez --as par --savings.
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

## L’écran Coût

cost-overview = { $total } avant le premier appel
cost-counting = Comptage…
cost-nothing = Ce serveur ne met rien dans le contexte du modèle : ni outil, ni instructions. Appuyez sur { $key } pour relire la liste.
cost-share-unused = définitions inutilisées
cost-share-schemas = schémas
cost-share-descriptions = descriptions
cost-share-names = noms
cost-share-instructions = instructions
cost-of-default-ceiling = { $percent } % du plafond par défaut de { $ceiling } jetons
cost-without =
    { $count ->
        [one] Sans { $count } outil
       *[other] Sans { $count } outils
    }
cost-slimmed = Allégé
cost-as-served = JSON complet
cost-results = Résultats
cost-spent =
    { $count ->
        [0] aucun
        [one] { $tokens } en { $count } appel
       *[other] { $tokens } en { $count } appels
    }
cost-spent-with = { $figure } ({ $tokenizers })
cost-list = Où vont les jetons
cost-heading-savings = À économiser
cost-heading-served = Définitions
cost-recounted = recompté
cost-indentation = Résultats indentés
cost-indentation-figure = −{ $tokens }, soit { $percent } % des résultats reçus
cost-indentation-advice = Ces résultats contiennent du JSON indenté. Un modèle lit aussi bien le JSON compact.
cost-fact-share = Part du total
cost-fact-ceiling = Plafond par outil
cost-fact-estimate = Estimation déclarée
cost-ceiling-passed = ✗ { $count }, dépassé
cost-no-estimate = aucune
cost-against = { $count } ({ $difference })
cost-part-name = nom
cost-part-description = description
cost-part-schema = schéma d’entrée
cost-part-branch = nº { $number }
cost-part-structure = syntaxe
cost-unused = inutilisée
cost-nothing-to-cut = Les économies cochées n’enlèvent rien à cet outil. { $key } revient à ses parties.
cost-window-title = Fenêtre de contexte
cost-window-text = En jetons, par exemple 128k. Pour conserver cette valeur, définissez context_window dans les réglages.
cost-window-refused = « { $typed } » n’est pas un nombre de jetons. Saisissez par exemple 128000 ou 128k.

keys-cost = Coût
key-cost-tick = Cocher ou décocher un outil ou une économie
key-cost-tick-short = cocher
key-cost-diff = Voir la définition allégée en diff
key-cost-diff-short = diff
key-cost-export = Exporter les définitions allégées
key-cost-export-short = exporter
key-cost-tokenizer = Compter avec l’autre tokeniseur
key-cost-tokenizer-short = tokeniseur
key-cost-tick-all = Décocher tous les outils, ou tous les recocher
key-cost-open = Ouvrir l’outil
key-cost-deeper = Montrer un niveau de plus
key-cost-deeper-short = déplier
key-cost-shallower = Montrer un niveau de moins
key-cost-window = Régler la fenêtre de contexte
key-cost-detail = Passer aux détails
key-cost-list = Passer à la liste

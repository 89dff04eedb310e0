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

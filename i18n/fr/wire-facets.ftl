## Le tri des trames, sur leur écran

wire-facet-tool = Trames d’un outil
wire-facet-method = Trames d’une méthode
wire-facet-direction = Trames d’un seul sens
wire-facet-outcome = Requêtes selon leur issue
wire-facet-any = tout
wire-facet-sent = client → serveur
wire-facet-received = serveur → client
wire-facets-clear = { $key } affiche tout
wire-nothing-matches = Aucune trame ne correspond à ce choix. Appuyez sur { $key } pour toutes les afficher.
key-wire-by-tool = Garder les trames d’un outil
key-wire-by-tool-short = outil
key-wire-by-outcome = Garder les requêtes qui ont eu telle issue, avec leurs réponses
key-wire-by-outcome-short = issue
key-wire-by-method = Garder les trames d’une méthode
key-wire-by-direction = Garder les trames d’un seul sens
keys-wire-facet = Choix des trames à garder
key-wire-facet-choose = Garder ces trames
key-wire-facet-choose-short = choisir

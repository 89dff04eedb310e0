## The command line

cli-arg-all = Tous les serveurs actifs de --config ou de --client, côte à côte
cli-arg-client = Avec --all, le client dont ouvrir les serveurs, comme claude-code ou codex
setup-needs-scope = --all demande --config FICHIER ou --client ID. « mcp-inspect servers » liste les configurations trouvées.
setup-needs-scope-among = --all demande --config FICHIER ou --client ID. Ces clients ont une configuration ici : { $clients }.
setup-with-target = --all prend ses serveurs dans --config ou --client. Retirez l’autre cible, ou retirez --all.
setup-flag-for-one = { $flag } vaut pour un seul serveur, et non pour tout un ensemble. Retirez cette option, ou nommez un serveur avec --server.
setup-rules-need-all = Les règles W jugent tout un ensemble de serveurs. Ajoutez --all, avec --config FICHIER ou --client ID.
setup-none-declared = { $place } ne déclare aucun serveur. « mcp-inspect servers » liste ceux qui ont été trouvés.
setup-all-disabled = Tous les serveurs sont désactivés dans { $place }. Ouvrez-en un malgré tout avec --server NOM.
setup-too-many = Un ensemble compte au plus { $limit } serveurs actifs. Désactivez-en, ou scindez le fichier.
setup-starting =
    { $count ->
        [one] Ouverture de { $count } serveur, déclaré dans { $files }.
       *[other] Ouverture de { $count } serveurs, déclarés dans { $files }.
    }

## Snapshots and differences

stored-is-setup = c’est l’instantané de tout un ensemble, qui s’emploie avec --all
stored-is-one-server = il porte sur un seul serveur, et --all demande un fichier issu de « snapshot --all »
stored-in-server = dans le serveur { $position }, { $cause }
setup-snapshot-kept = { $path } n’a pas été remplacé : il contient les définitions de serveurs qui n’ont pas pu être listés cette fois ({ $servers }). Réparez-les, ou choisissez un autre fichier.
setup-diff-added = nouveau dans l’ensemble
setup-diff-removed = retiré, ou désactivé
setup-diff-not-stored = L’instantané n’a aucune définition de ce serveur à comparer. Reprenez-le.

## Totals and reports

setup-title = Ensemble : { $name }
setup-servers =
    { $count ->
        [one] { $count } serveur
       *[other] { $count } serveurs
    }
setup-servers-title = Serveurs
setup-each-server = Chaque serveur
setup-column-server = Serveur
setup-column-tools = Outils
setup-column-tokens = Jetons
setup-column-seen = Client
setup-column-findings = Constats
setup-at-least = au moins { $tokens }
setup-deferred = { $tokens } ({ $upfront } d’emblée)
setup-not-counted =
    { $count ->
        [one] { $count } serveur non compté
       *[other] { $count } serveurs non comptés
    }
setup-switched-off =
    { $count ->
        [one] La configuration désactive { $count } outil, soit { $tokens } jetons de moins
       *[other] La configuration désactive { $count } outils, soit { $tokens } jetons de moins
    }
setup-switched-off-tools = Désactivés dans la configuration : { $tools }
setup-uncalled =
    { $count ->
        [one] { $count } outil sans appel relevé : { $tokens } jetons
       *[other] { $count } outils sans appel relevé : { $tokens } jetons
    }
setup-uncalled-tools = Aucun appel relevé par l’écoute : { $tools }
setup-disabled = Désactivés, et non lancés : { $servers }
setup-failing-servers =
    { $count ->
        [one] { $count } serveur non conforme
       *[other] { $count } serveurs non conformes
    }
setup-failing-rules =
    { $count ->
        [one] { $count } règle de l’ensemble non respectée
       *[other] { $count } règles de l’ensemble non respectées
    }
setup-unreached =
    { $count ->
        [one] { $count } serveur n’a pas pu être jugé
       *[other] { $count } serveurs n’ont pas pu être jugés
    }
setup-unjudged = Aucun échec, mais certaines règles n’ont pas pu être jugées
setup-clean = Aucune règle retenue n’échoue, hors dérogations
setup-only-listed = listé ; aucune de ses propres règles n’est retenue
setup-not-listed = Il n’avait pas encore listé ses outils.
setup-case-reached = Le serveur est joignable

## The overview

screen-setup = Ensemble
setup-consent-title =
    { $count ->
        [one] Ouvrir ce serveur ?
       *[other] Ouvrir ces { $count } serveurs ?
    }
setup-consent = Rien n’est encore lancé. { $start } exécute ces commandes et contacte ces adresses, et { $back } refuse. Aucun outil n’est appelé.
setup-consent-confined = Chaque commande s’exécute dans un bac à sable.
setup-addresses-unconfined = Un bac à sable ne confine que les commandes. Adresses contactées comme d’habitude : { $servers }.
setup-window = fenêtre de { $window } jetons
setup-as-served = Sans client
setup-choose-client = { $key } montre le coût à travers un client
setup-hint = { $tick } décoche un serveur ou un outil ; { $export } donne la liste pour le client
setup-findings-title = Constats communs
setup-search-placeholder = Un outil de n’importe quel serveur, par nom ou description
setup-no-match = Rien à lister. { $key } affiche de nouveau les serveurs.
setup-row-input = attend une valeur : appuyez sur { $key }
setup-row-login = authentification requise : appuyez sur { $key }
setup-row-listing = liste en cours…
setup-row-changed = modifié
setup-row-to-review = à examiner
setup-row-disabled = désactivé dans la configuration
setup-row-off = désactivé
setup-row-calls =
    { $count ->
        [one] { $count } appel
       *[other] { $count } appels
    }
setup-tapped = Écoute « { $name } » · connexions : { $connections } · appels : { $calls }

## The list for a client

setup-list-deny = Liste d’exclusion
setup-list-allow = Liste d’autorisation
setup-list-where = À fusionner dans { $file }. Remplacez ce qui y concerne les outils de ces serveurs, et gardez le reste.
setup-list-unlisted = Non listés, donc gardez leurs listes actuelles : { $servers }
setup-list-empty = Tout est coché : aucune liste n’est nécessaire. Dans la vue des serveurs, { $key } décoche un serveur ou un outil.
setup-list-no-client = Chaque client écrit cette liste à sa façon. Appuyez sur { $key } pour en choisir un.
setup-list-none = Aucune liste de ce type n’est connue pour { $client }. Appuyez sur { $other } pour l’autre type, ou sur { $key } pour un autre client.

## Change since last time

acceptance-title = Changements depuis votre dernier accord
acceptance-changed =
    { $count ->
        [one] { $count } changement depuis votre dernier accord
       *[other] { $count } changements depuis votre dernier accord
    }
acceptance-unknown = Impossible de dire si ce serveur a changé
acceptance-unreadable = { $cause } Accepter enregistre à sa place ce que le serveur fournit maintenant.
acceptance-review = examiner
acceptance-done = Accepté. Les prochains changements seront comparés à ces définitions.

## Keys

keys-setup = Ensemble des serveurs
keys-setup-consent = Avant le lancement d’un ensemble
keys-setup-list = La liste pour un client
keys-acceptance = Changements depuis la dernière fois
key-picker-all = Ouvrir tous les serveurs de ce client ou de ce fichier
key-picker-all-short = tous
key-show-setup = Aller à la vue de l’ensemble
key-review-changes = Examiner ce qui a changé depuis l’accord donné à ce serveur
key-accept-changes = Accepter ces définitions
key-accept-changes-short = accepter
key-setup-start = Tout lancer
key-setup-start-short = tout lancer
key-setup-open = Entrer dans ce serveur
key-setup-open-short = ouvrir
key-setup-review = Examiner ce qui a changé dans ce serveur
key-setup-review-short = examiner
key-setup-tick = Cocher ou décocher
key-setup-tick-short = cocher
key-setup-unfold = Afficher ses outils
key-setup-unfold-short = outils
key-setup-fold = Masquer ses outils
key-setup-search = Chercher parmi les outils de tous les serveurs
key-setup-search-short = chercher
key-setup-findings = Basculer entre les serveurs et les constats sur l’ensemble
key-setup-findings-short = constats
key-setup-export = Voir les choix sous forme de liste pour le client
key-setup-export-short = liste
key-setup-untick-uncalled = Décocher les outils dont aucune écoute n’a vu d’appel
key-setup-untick-uncalled-short = ôter les inutilisés
key-setup-reset = Cocher comme dans la configuration
key-setup-reset-short = rétablir
key-setup-client = Compter à travers le client suivant
key-setup-client-short = client
key-setup-restart = Relancer ce serveur
key-setup-restart-short = relancer
key-setup-sort = Trier par coût, ou dans l’ordre déclaré
key-setup-report = Écrire un rapport sur les serveurs cochés
key-setup-picker = Choisir un autre serveur ou un autre ensemble
key-setup-copy = Copier la liste
key-setup-copy-short = copier
key-setup-list-kind = Basculer entre liste d’exclusion et liste d’autorisation
key-setup-list-kind-short = autre type
key-setup-list-client = L’écrire pour le client suivant
key-setup-list-client-short = client
setup-log-in-alone = Les options d’authentification ne vont pas avec --all. Ouvrez ce serveur seul : mcp-inspect --server { $name }

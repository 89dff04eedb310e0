## Ce qui est revenu

evidence-masked = l’enregistrement a masqué une valeur nécessaire ; vérifiez le serveur en direct
evidence-got-result = un résultat
evidence-got-tool-error = une erreur d’outil
evidence-got-error = l’erreur { $code }
evidence-got-error-status = l’erreur { $code } avec HTTP { $status }
evidence-got-status = HTTP { $status }
evidence-got-nothing = un silence ({ $wait })
evidence-got-failure = un échec ({ $cause })
evidence-gets = { $what } obtient { $got }
evidence-gets-instead = { $what } obtient { $got } et non { $due }
evidence-failed = { $what } n’a pas permis de conclure : { $cause }
evidence-died = { $what } fait tomber le serveur : { $cause }
evidence-died-fix = Interceptez l’échec là où les requêtes sont aiguillées, et répondez par une erreur. Aucune requête ne doit arrêter le processus.

## Les requêtes de contrôle, chacune sujet d’une phrase

ask-list-again = un second { $method }
ask-list-elsewhere = une liste sur une autre connexion
ask-list-in = une liste en « { $language } »
ask-ping = un ping
ask-read-ui = la lecture de la ressource { $uri }
ask-complete = la complétion de « { $argument } »
ask-unknown-completion = la complétion d’un prompt inconnu
ask-unknown-method = une méthode inconnue
ask-unknown-tool = un outil inconnu
ask-unknown-resource = une ressource inconnue
ask-bad-cursor = un faux curseur sur { $method }
ask-unknown-envelope = une requête en révision { $revision }
ask-mismatched-header = un en-tête Mcp-Method erroné
ask-bad-version-header = un MCP-Protocol-Version invalide
ask-foreign-origin = un Origin étranger
ask-handshake = une négociation en { $revision }
ask-new-session = une session supplémentaire
ask-session-alone = un identifiant de session sans authentification
ask-anonymous-handshake = une négociation anonyme
ask-anonymous-list = une liste anonyme
ask-made-up-token = un jeton inventé
ask-resource-metadata = la lecture des métadonnées de ressource
ask-authorization-server = la découverte du serveur d’autorisation
ask-health = la lecture de /health
ask-close-stdin = la fermeture de stdin
ask-sockets = la lecture de la table des sockets

## Les sondes, chacune sujet d’une phrase

probe-valid = un appel valide
probe-undeclared = un argument non déclaré
probe-missing = un appel sans « { $argument } »
probe-mistyped = un « { $argument } » mal typé
probe-bad-cursor = un curseur inventé
probe-size-one = une taille de page de 1
probe-size-above = une taille de page supérieure à { $maximum }
probe-next-page = la page suivante
probe-locale = un appel en « { $locale } »
probe-anonymous = un appel anonyme
probe-anonymous-unknown = un appel anonyme d’un outil inconnu

## Pourquoi une sonde ne montre rien

probe-others-left =
    { $count ->
        [one] { $count } outil n’a pas été sondé (--probe NOM)
       *[other] { $count } outils n’ont pas été sondés (--probe NOM)
    }
probe-valid-failed = même l’appel valide obtient { $got } ; enregistrez un appel qui réussit, puis sondez de nouveau
probe-no-arguments = impossible d’inventer des arguments valides ; enregistrez un appel qui réussit, puis sondez de nouveau

## Pourquoi une règle n’a rien à juger

evidence-undeclared = le serveur ne déclare pas { $capability }
evidence-not-local = le serveur n’est pas en local
evidence-no-login = le serveur donne ses listes à un appelant anonyme
evidence-silent-change = la liste { $list } a changé sur « { $entry } » sans list_changed
evidence-change-unheard = la liste a changé alors qu’aucun flux n’était ouvert pour l’annoncer
evidence-listed-once = la liste n’a été lue qu’une fois ; rechargez-la, ou lancez les contrôles (--ask)
evidence-ui-unread = { $uri } n’a pas pu être lu ; voir A-2
evidence-ui-templated = seuls des gabarits d’URI désignent son interface, et ils ne se lisent pas sans arguments
ask-no-second-connection = une seconde connexion obtient { $cause }
ask-already-ended = le processus s’était arrêté avant la fermeture de son entrée standard
ask-elsewhere = il se trouve sur { $host }, or seule la cible est contactée tant que vous ne vous y êtes pas authentifié
ask-not-an-address = « { $address } » n’est pas une adresse
ask-no-socket-table = ce système n’a pas de table des sockets à lire dans /proc
ask-port-not-in-table = le port { $port } n’est pas dans la table des sockets de cette machine ; il est peut-être redirigé

## Leur exécution

ask-progress = Contrôles
probe-progress = Sondes
probe-from-saved = arguments d’un appel enregistré
probe-from-eval = arguments d’un cas d’évaluation
probe-from-schema = arguments inventés d’après le schéma
probe-bad-pattern = « { $pattern } » n’est pas un motif valide. Donnez le nom d’un outil, ou un motif comme 'get_*'.
probe-no-match = Aucun outil ne correspond à « { $pattern } » : rien n’a été appelé. « mcp-inspect tools » en donne la liste.
probe-needs-server = --ask et --probe exigent un serveur actif, et --from n’en a pas.
probe-left-out =
    { $count ->
        [one] { $tools } se déclare destructif et n’a pas été sondé. Pour le sonder, donnez son nom exact : --probe { $first }
       *[other] { $count } outils se déclarent destructifs et n’ont pas été sondés : { $tools }. Pour en sonder un, donnez son nom exact : --probe { $first }
    }
probe-really-runs =
    { $count ->
        [one] { $count } outil va être sondé. Ces appels peuvent réellement s’exécuter, même s’ils sont invalides.
       *[other] { $count } outils vont être sondés. Ces appels peuvent réellement s’exécuter, même s’ils sont invalides.
    }
cli-value-glob = MOTIF
cli-check-arg-ask = Envoyer les requêtes de contrôle, qui n’exécutent aucun outil (par défaut en stdio et en local)
cli-check-arg-passive = N’envoyer aucune requête de contrôle
cli-check-arg-probe = Appeler réellement les outils correspondants, avec des arguments valides et invalides ; un outil destructif exige son nom exact

## Les dialogues

keys-asks = Requêtes de contrôle
keys-probes = Sondes
keys-gathering = Pendant les contrôles ou les sondes
key-rules-ask = Juger d’autres règles par des requêtes qui n’exécutent aucun outil
key-rules-probe = Choisir des outils à sonder par de vrais appels
key-asks-send = Envoyer ces requêtes
key-asks-send-short = envoyer
key-probes-tick = Cocher ou décocher l’outil
key-probes-tick-short = cocher
key-probes-tick-all = Tout cocher sauf les outils destructifs, ou tout décocher
key-probes-tick-all-short = tous
key-probes-run = Sonder les outils cochés
key-probes-run-short = sonder
key-probes-read-on = Faire défiler les appels vers le bas
key-probes-read-on-short = suite
key-probes-read-back = Faire défiler les appels vers le haut
key-gathering-stop = Arrêter l’envoi
key-gathering-stop-short = arrêter
gathering-count = { $done } sur { $total }
gathering-stopped = Arrêté. Plus rien n’est envoyé.
ask-dialog-title = Contrôler le serveur
ask-dialog-intro = Ces requêtes n’exécutent aucun de ses outils. Certaines sont volontairement incorrectes, pour voir comment il les refuse.
ask-dialog-send = Rien n’a encore été envoyé. Appuyez sur { $key } pour les envoyer.
ask-done =
    { $count ->
        [one] { $count } contrôle effectué. Ses trames sont sur l’écran Trames.
       *[other] { $count } contrôles effectués. Leurs trames sont sur l’écran Trames.
    }
ask-route-session = Sur cette connexion
ask-route-system = Sur cette machine, sans rien envoyer
ask-route-stranger = Sans vos identifiants
ask-route-documents = Simples GET vers le même hôte, si besoin
ask-route-alone = Chacune sur sa propre connexion
ask-route-alone-process = Chacune vers un nouveau processus du serveur
ask-route-side = Sur une seconde connexion
ask-route-side-process = Vers un second processus du serveur
probe-dialog-title = Sonder des outils
probe-dialog-warning = Ces appels peuvent réellement s’exécuter, même invalides, quoi qu’annonce l’outil.
probe-dialog-none = Rien n’est coché. { $key } coche un outil.
probe-dialog-send =
    { $count ->
        [one] { $key } sonde { $count } outil.
       *[other] { $key } sonde { $count } outils.
    }
probe-dialog-destructive = Cet outil se déclare destructif.
probe-dialog-calls = Il recevrait, avec les { $source } :
probe-dialog-next-page = deux fois, s’il fournit un curseur
probe-dialog-anonymous = si une liste anonyme l’omet
probe-done =
    { $count ->
        [one] { $count } outil sondé. Ses appels sont dans l’historique.
       *[other] { $count } outils sondés. Leurs appels sont dans l’historique.
    }
probe-killed = Une sonde a fait tomber le serveur : le constat est noté. Redémarrage…
probe-no-tools = Il n’y a aucun outil à sonder.

## L’écran des trames

wire-filter-all = Trames
wire-filter-exchanges = Requêtes et réponses
wire-filter-notifications = Notifications
wire-filter-logs = Journaux
wire-filter-problems = Problèmes
wire-following = suit la fin
wire-pinned = { $key } pour suivre
wire-revealed = secrets affichés
wire-dropped =
    { $count ->
        [one] { $count } trame ancienne écartée
       *[other] { $count } trames anciennes écartées
    }
wire-empty = Il n’y a aucune trame : aucun serveur n’a été lancé, ou il s’agit d’un instantané. Appuyez sur { $key } pour choisir un serveur.
wire-nothing-found = Aucune trame ne contient ce texte. Appuyez sur { $key } pour effacer la recherche.
wire-nothing-kept = Il n’y a aucune trame de ce genre. Appuyez sur { $key } pour passer au filtre suivant.
wire-search-placeholder = texte d’une trame, de sa méthode ou de ses en-têtes
wire-fold =
    { $count ->
        [one] { $count } trame de contrôles et de sondes
       *[other] { $count } trames de contrôles et de sondes
    }
wire-fold-text = Ces trames ont servi à juger des règles. Appuyez sur { $key } pour les déplier.
wire-origin-ask = contrôle
wire-origin-probe = sonde
wire-unknown-id = réponse à un id inconnu
wire-preparing = Préparation de la trame…
wire-frame-title = nº { $number } { $kind }
wire-kind-request =
    { $way ->
        [sent] requête envoyée
       *[received] requête reçue
    }
wire-kind-notification =
    { $way ->
        [sent] notification envoyée
       *[received] notification reçue
    }
wire-kind-result =
    { $way ->
        [sent] résultat envoyé
       *[received] résultat reçu
    }
wire-kind-error =
    { $way ->
        [sent] erreur envoyée
       *[received] erreur reçue
    }
wire-kind-http =
    { $way ->
        [sent] requête HTTP
       *[received] réponse HTTP
    }
wire-kind-batch = lot
wire-kind-stray = sortie parasite
wire-kind-note = événement
wire-answers = répond au nº { $number } en { $after }
wire-unpaired = Aucune requête en attente ne porte cet id.
wire-stray = Ce n’est pas un message MCP. Les journaux vont sur stderr.
wire-masked = Des valeurs sont masquées. Appuyez sur { $key } pour les afficher.
wire-headers-hidden =
    { $count ->
        [one] { $key } : { $count } en-tête
       *[other] { $key } : { $count } en-têtes
    }
wire-headers-title = En-têtes HTTP de la trame nº { $number }
wire-no-reply = Cette requête n’a pas eu de réponse.
wire-frame-gone = La trame nº { $number } n’est plus dans le journal, qui garde ses 64 Mio les plus récents.
wire-no-such-frame = Il n’y a pas de trame « { $typed } ».
wire-go-to-title = Aller à une trame
wire-go-to-text = Son numéro, de 1 à { $last } :
wire-record-title = Créer un enregistrement
wire-record-text = Tout le journal, secrets masqués. --from l’ouvre sans serveur. Fichier :
keys-wire = Trames
key-wire-open = Lire cette trame
key-wire-open-short = lire
key-wire-search = Garder les trames qui contiennent un texte
key-wire-search-short = chercher
key-wire-filter = Filtre suivant : requêtes, notifications, journaux, problèmes
key-wire-filter-short = filtrer
key-wire-follow = Suivre ou non les nouvelles trames
key-wire-fold = Replier ou déplier les contrôles et les sondes
key-wire-go-to = Aller à une trame par son numéro
key-wire-copy = Copier cette trame
key-wire-record = Enregistrer le journal dans un fichier
keys-wire-frame = Une trame
key-wire-pair = Aller à sa réponse, ou à sa requête
key-wire-pair-short = paire
key-wire-headers = Afficher ses en-têtes HTTP
key-wire-reveal = Afficher ou masquer les secrets
keys-wire-search = Recherche dans les trames
key-wire-search-keep = Garder cette recherche
key-wire-search-keep-short = garder

## L’écran du serveur

server-identity = Identité
server-name = Nom
server-title = Titre
server-version = Version
server-description = Description
server-website = Site web
server-not-given = non fourni
server-connection = Connexion
server-target = Cible
server-transport = Transport
server-process = stdio, processus { $pid }
server-revision = Révision
server-modern = { $revision }, sans état
server-legacy = { $revision }, par initialize
server-log-level = Journaux
server-level-unset = aucun niveau demandé
server-level-set = Les journaux de niveau { $level } et plus arriveront parmi les trames.
server-capabilities = Capacités
server-login = Authentification
server-login-state = État
server-login-not-asked = non demandée
server-login-needed = requise : appuyez sur { $key }
server-logged-in = authentifié
server-issuer = Émetteur
server-client-id = Client
server-scopes = Portées
server-expires = Expiration
server-unsaved = Non enregistrée
server-log-out-title = Déconnexion
server-log-out-text = Révoquer l’authentification de ce serveur et l’oublier, ici et sur le disque ? Il faudra vous authentifier de nouveau à sa prochaine demande.
server-logged-out = Authentification oubliée.
server-instructions = Instructions
server-no-instructions = Ce serveur ne donne aucune instruction au modèle : elles ne coûtent donc rien.
server-instructions-cut = Tout n’est pas affiché. Appuyez sur { $key } pour les lire en entier.
server-handshake = Négociation brute
server-request = Requête brute
server-request-placeholder = Appuyez sur { $key } pour envoyer n’importe quelle méthode
server-bad-request = Saisissez une méthode, puis ses éventuels paramètres sous la forme d’un objet JSON.
server-bad-params = Les paramètres ne sont pas du JSON : { $problem }
keys-server = Serveur
key-server-request = Saisir une requête brute
key-server-request-short = requête
key-server-handshake = Afficher la négociation brute
key-server-handshake-short = brut
key-server-log-level = Demander le niveau de journal suivant
key-server-log-level-short = journaux
key-server-log-out = Oublier l’authentification
key-server-log-out-short = déconnexion
key-server-copy = Copier les instructions
key-server-facts = Faire défiler l’identité et les capacités
key-server-instructions = Faire défiler les instructions
keys-server-request = Une requête brute
key-server-send = Envoyer cette requête
key-server-send-short = envoyer

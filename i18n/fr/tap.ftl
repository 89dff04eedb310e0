## La commande tap

cli-tap = Se placer entre un client et son serveur, et enregistrer leurs échanges
cli-tap-usage =
    mcp-inspect tap [--name NOM] [--record FICHIER] -- COMMANDE [ARG...]
    mcp-inspect tap [--name NOM] [--record FICHIER] --listen ADRESSE URL
cli-tap-arg-name = Le nom de l’écoute (par défaut : celui du paquet, du script ou de l’hôte du serveur)
cli-tap-arg-listen = Écouter sur ce port local, tel que 7000, ou sur HÔTE:PORT
cli-tap-arg-url = Avec --listen, l’adresse du vrai serveur
cli-tap-arg-server = Avec --listen, lire l’adresse du vrai serveur dans cette entrée d’une configuration de client
cli-tap-arg-record = Tout enregistrer aussi dans ce fichier, sans limite de taille
cli-tap-arg-no-history = Ne rien garder dans le dossier des écoutes
cli-tap-arg-audit-log = L’écoute ne l’écrit pas : donnez-le à une commande avec --tap
cli-value-address = ADRESSE

tap-which = Donnez une commande après --, ou --listen et l’adresse du serveur, par exemple : mcp-inspect tap --listen 7000 http://localhost:3000/mcp
tap-cannot-start = L’écoute ne peut pas lancer { $program } : { $cause }. Vérifiez la commande après -- et le PATH que fournit le client.
tap-goes-on = { $cause } Les échanges continuent, mais peuvent manquer dans cet enregistrement.
tap-record-stream = Une écoute n’enregistre que dans un fichier ordinaire, ce qui exclut { $path }.
tap-writes-no-audit-log = L’écoute elle-même n’écrit pas de journal d’audit. Pour en tirer un de son enregistrement : mcp-inspect tools --tap NOM --audit-log FICHIER
tap-listening = Relais vers { $server }. Un client le joint à cette adresse : { $address }
tap-open-to-others = D’autres machines peuvent joindre { $address }, et donc le serveur. Donnez à --listen un simple port pour rester sur cette machine.
tap-address-in-use = Un autre programme écoute sur { $address }. Donnez un autre port à --listen.
tap-cannot-listen = Impossible d’écouter sur { $address } : { $cause }. Donnez à --listen un port libre, tel que 7000.
tap-listens-to-itself = { $address } serait à la fois l’écoute et le serveur. Donnez un autre port à --listen.
tap-foreign-host = mcp-inspect tap refuse l’hôte « { $host } ». Utilisez l’adresse sur laquelle il écoute.
tap-foreign-origin = mcp-inspect tap refuse les requêtes de l’origine « { $origin } », étrangère à cette machine.
tap-server-unreachable = mcp-inspect tap n’a reçu aucune réponse du serveur : { $cause }.

## Écoutes enregistrées

cli-taps = Lister les écoutes en cours et récentes
cli-taps-usage = mcp-inspect taps [OPTIONS]

tap-state-live = en cours
tap-state-ended = terminée
tap-state-killed = interrompue
tap-copy-needs-secret = L’écoute n’a pas gardé le secret de « { $server } » et ne peut donc pas en joindre une autre instance. Inspectez ce serveur avec --server ou avec sa propre commande.
taps-none = Aucune écoute ces 7 derniers jours. Pour en placer une dans la configuration d’un client : mcp-inspect wrap NOM
taps-hint = Pour en suivre une : mcp-inspect --tap NOM
taps-connections =
    { $count ->
        [one] { $count } connexion
       *[other] { $count } connexions
    }

## Notes parmi les trames

note-gap-overflow = des trames manquent ici : elles sont arrivées trop vite pour être enregistrées
note-gap-disk = des trames manquent ici : le disque les a refusées
note-gap-too-large = une trame de plus de 16 Mio est passée ici sans être enregistrée
note-gap-trimmed = d’anciennes trames ont été retirées ici pour limiter la taille de l’enregistrement
note-gap-compressed = une réponse compressée est passée ici sans être enregistrée
note-batch =
    { $count ->
        [one] la trame suivante est passée dans un lot
       *[other] les { $count } trames suivantes sont passées en un seul lot
    }
note-signalled = le signal { $signal } a été transmis au serveur

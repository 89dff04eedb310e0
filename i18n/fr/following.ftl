## Le bilan d’une écoute

usage-title =
    { $count ->
        [one] Appels par { $client }
       *[other] Appels par { $client }, sur { $count } connexions
    }
usage-unnamed-client = client sans nom
usage-column-tokens = jetons rendus
usage-never-called = jamais appelé
usage-no-call-seen = aucun appel vu
usage-nothing = Aucun outil n’a été listé, ni appelé.
usage-never-listed = Le client n’a jamais demandé la liste des outils.
usage-no-handshake = Aucune négociation n’a été vue : le client s’en est passé, ou l’a faite avant le début de l’écoute.
usage-list-unfinished = le client n’a pas demandé les pages suivantes
usage-lost =
    { $count ->
        [one] Le serveur a disparu pendant un appel de { $tools }.
       *[other] Le serveur a disparu pendant { $count } appels : { $tools }.
    }
usage-case-lost = Le serveur reste en marche pendant les appels du client
usage-abandoned =
    { $count ->
        [one] Le client a abandonné un appel de { $tools }.
       *[other] Le client a abandonné { $count } appels : { $tools }.
    }
usage-invalid =
    { $count ->
        [one] Les arguments d’un appel de { $tools } enfreignent son schéma.
       *[other] Les arguments de { $count } appels enfreignent le schéma : { $tools }.
    }
usage-unknown =
    { $count ->
        [one] Le client a appelé { $tools }, qui n’est pas dans la liste.
       *[other] { $count } appels nomment un outil absent de la liste : { $tools }.
    }
usage-open =
    { $count ->
        [one] Un appel de { $tools } est encore en cours.
       *[other] { $count } appels sont encore en cours : { $tools }.
    }
usage-gaps =
    { $count ->
        [one] L’enregistrement a une lacune : des appels peuvent manquer.
       *[other] L’enregistrement a { $count } lacunes : des appels peuvent manquer.
    }
usage-calls =
    { $count ->
        [one] { $count } appel
       *[other] { $count } appels
    }
usage-errors =
    { $count ->
        [one] { $count } erreur
       *[other] { $count } erreurs
    }
usage-result-tokens =
    { $count ->
        [one] { $count } jeton rendu
       *[other] { $count } jetons rendus
    }
usage-call-abandoned = Le client a abandonné cet appel avant sa réponse.

## Les verdicts sur le trafic d’un autre client

verdict-gap = il manque des trames dans l’enregistrement ; relancez le client
verdict-client-no-handshake = l’écoute n’a vu aucune négociation ; reconnectez le client, ou contrôlez le serveur directement
verdict-client-did-not-ask = le client n’a jamais demandé { $method } ; contrôlez le serveur directement
rule-p-2-unquoted-id = une réponse rend sous forme de nombre l’id de sa requête, qui était une chaîne
rule-p-2-unquoted-id-fix = Reprenez l’id avec son type : une chaîne reste une chaîne.

## Le suivi d’une écoute

cli-arg-tap = Lit ce qu’une écoute a vu d’un vrai client : sa dernière connexion. Avec --demo, un client simulé
following-needs-name = --tap demande le nom d’une écoute. Pour les lister : mcp-inspect taps
following-needs-server = Cette commande envoie des requêtes, alors qu’une écoute ne fait que se lire. Nommez le serveur lui-même, avec --server ou sa commande.
following-no-home = Il n’y a pas de dossier personnel où chercher les écoutes. Définissez MCP_INSPECT_HOME.
following-no-taps = Il n’y a pas d’écoute nommée « { $name } », ni aucune autre. Placez-en une dans la configuration du client avec mcp-inspect wrap, puis lancez le client.
following-no-such-tap = Il n’y a pas d’écoute nommée « { $name } ». Celles-ci existent : { $names }.
following-no-handshake = Aucune négociation n’a abouti sur l’écoute « { $name } ». Pour voir ses trames : mcp-inspect --tap { $name }
following-killed = L’écoute « { $name } » a été interrompue : ses dernières trames peuvent manquer.
following-other-connections =
    { $count ->
        [one] L’écoute « { $name } » a une autre connexion, qui n’a pas été lue. Pour l’ouvrir, remplacez --tap par : --from { $path }
       *[other] L’écoute « { $name } » a { $count } autres connexions, qui n’ont pas été lues ; mcp-inspect taps --format json en donne les fichiers. Pour ouvrir la plus récente, remplacez --tap par : --from { $path }
    }
following-server-gone = Le client a perdu son serveur : { $cause }
following-never-asked = Le client n’a jamais demandé { $method } : l’écoute n’a donc pas cette liste. Nommez le serveur lui-même pour l’obtenir.
following-tap = Écoute « { $name } »
following-state-waiting = en attente
following-waits-for-tap = Aucune écoute nommée « { $name } » n’a encore démarré. Lancez le client, et son trafic s’affichera ici. Pour placer une écoute dans sa configuration : mcp-inspect wrap { $name }. Appuyez sur { $key } pour voir les autres écoutes.
following-waits-for-client = L’écoute est en cours, et aucune négociation n’a encore abouti. Appuyez sur { $wire } pour voir les trames.
following-ended-early = La connexion a pris fin avant qu’une négociation n’aboutisse. La suivante s’affichera ici. Appuyez sur { $wire } pour voir les trames.
following-to-summary = { $key } bilan
following-no-calls = Le client n’a encore appelé aucun outil. Ses appels s’afficheront ici à mesure.
following-never-listed = Le client n’a jamais demandé les outils : son modèle ne peut donc pas les connaître. Appuyez sur { $key } pour voir ce qu’il a envoyé.
following-no-tools = Aucun outil n’a été servi au client. Appuyez sur { $key } pour voir les trames.
following-by-client = par le client
following-call-open = en cours depuis { $duration }
following-call-abandoned = abandonné par le client
following-all-arguments = les arguments
following-demo-history = Aucun appel n’a encore été fait. Appuyez sur { $tools } pour choisir un outil et l’appeler, ou sur { $key } pour voir un client simulé à travers une écoute.
following-picker-origin = écoute, { $state }
following-picker-remark = Ce que se disent un vrai client et ce serveur. L’ouvrir ne lance rien et n’envoie rien. Dernière trame : { $time }.
following-picker-demo = Appuyez sur { $key } pour voir un client simulé s’en servir, à travers une écoute.

## Une copie distincte d’un serveur écouté

following-only-read = Une écoute ne fait que se lire : rien n’est envoyé sur la connexion du client.
following-form-hint = Appuyez sur { $key } pour envoyer ceci à une copie distincte du serveur. La connexion du client reste intacte.
following-mask-not-sent = Une valeur contient encore le masque { $mask }. Saisissez d’abord la vraie.
following-copy-title = Utiliser une copie distincte du serveur
following-copy-text = { $start } { $settings } Les appels seront réellement exécutés, sur les mêmes données que ceux du client.
following-copy-command = Ceci lance « { $command } » dans { $folder }.
following-copy-address = Ceci ouvre une connexion à part vers { $address }.
following-copy-as-declared = La copie reçoit les réglages de { $place }.
following-copy-undeclared = La copie ne reçoit ni les variables ni les en-têtes du client, que l’écoute ne garde pas.
following-copy-too-long = La commande du serveur est trop longue pour vous être soumise. Lancez-le avec --server ou avec sa commande.
following-is-copy = Copie distincte du serveur écouté : le client n’en voit rien.
following-to-tap = { $key } l’écoute

keys-tap = Écoutes
key-tap-summary = Afficher le bilan des appels du client
key-tap-turn = Passer d’une écoute à sa copie du serveur, ou l’inverse
key-tap-demo = Voir un client simulé se servir de la démo, à travers une écoute
key-history-open = Ouvrir l’appel du client dans le formulaire
key-history-open-short = formulaire
key-history-frame = Aller à la trame de cet appel
key-picker-demo-tap = Voir un client simulé se servir de la démo, à travers une écoute
key-picker-demo-tap-short = écoute
usage-totals = { $calls } · { $errors } · { $tokens }

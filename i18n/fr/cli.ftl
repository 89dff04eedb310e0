## Aide

cli-heading-usage = Utilisation :
cli-heading-commands = Commandes
cli-heading-options = Options
cli-heading-target = Cible
cli-heading-common = Options communes
cli-heading-name = Nom
cli-heading-synopsis = Synopsis
cli-heading-notes = Exemples et codes de sortie
cli-after-help =
    Exemples :
      mcp-inspect --demo
      mcp-inspect -- node server.js
      mcp-inspect localhost:3000/mcp
      mcp-inspect check --level warning --allow-unjudged -- python server.py

    Codes de sortie :
      0  terminé, rien à signaler
      1  le serveur est en défaut : règle, appel, évaluation, rupture de compatibilité ou budget
      2  erreur d’utilisation, de réglages ou d’arguments ; rien n’a été appelé
      3  une authentification est nécessaire
      4  le serveur est injoignable, s’est arrêté ou n’a pas répondu à temps
      5  aucun échec, mais une règle n’a pas pu être jugée ou une évaluation exécutée

cli-inspect = Un inspecteur de serveurs MCP dans le terminal : coût en jetons, formulaires et verdicts de conformité
cli-inspect-usage =
    mcp-inspect [OPTIONS] [CIBLE]
    mcp-inspect COMMANDE [OPTIONS] CIBLE
cli-tools = Lister les outils et leur coût en jetons
cli-tools-usage = mcp-inspect tools [OPTIONS] CIBLE
cli-call = Appeler un outil
cli-call-usage = mcp-inspect call OUTIL [OPTIONS] CIBLE
cli-check = Juger le serveur selon les règles
cli-check-usage = mcp-inspect check [OPTIONS] CIBLE
cli-resources = Lister les ressources et leurs gabarits
cli-resources-usage = mcp-inspect resources [OPTIONS] CIBLE
cli-read = Lire une ressource
cli-read-usage = mcp-inspect read URI [OPTIONS] CIBLE
cli-prompts = Lister les prompts
cli-prompts-usage = mcp-inspect prompts [OPTIONS] CIBLE
cli-prompt = Obtenir un prompt
cli-prompt-usage = mcp-inspect prompt NOM [OPTIONS] CIBLE
cli-request = Envoyer une requête libre
cli-request-usage = mcp-inspect request MÉTHODE [OPTIONS] CIBLE
cli-snapshot = Écrire un instantané du serveur, dans un JSON stable
cli-snapshot-usage = mcp-inspect snapshot [OPTIONS] CIBLE
cli-diff = Montrer ce qui a changé depuis un instantané
cli-diff-usage = mcp-inspect diff ANCIEN [OPTIONS] CIBLE
cli-eval = Exécuter les cas de evals/evals.json
cli-eval-usage = mcp-inspect eval [OPTIONS] CIBLE
cli-rules = Lister les règles, ou en expliquer une
cli-rules-usage = mcp-inspect rules [ID]
cli-servers = Lister les serveurs déclarés dans les configurations de clients de cette machine
cli-servers-usage = mcp-inspect servers [OPTIONS]
cli-logout = Révoquer et oublier une authentification enregistrée
cli-logout-usage = mcp-inspect logout CIBLE | --all
cli-completions = Afficher le script de complétion d’un shell
cli-completions-usage = mcp-inspect completions SHELL
cli-completions-arg-shell = bash, elvish, fish, powershell ou zsh
cli-man = Afficher la page de manuel
cli-man-usage = mcp-inspect man

cli-arg-help = Afficher cette aide
cli-arg-version = Afficher la version
cli-arg-lang = Langue, par exemple en ou fr (par défaut : celle du système)
cli-arg-theme = Thème : terminal, dark, light, high-contrast, colour-blind, ou l’un des vôtres
cli-arg-format = Format de sortie : text ou json
cli-arg-output = Écrire le résultat dans ce fichier
cli-arg-tokenizer = Compter avec o200k_base (par défaut) ou cl100k_base
cli-arg-timeout = Délai d’attente d’une réponse ou d’une progression, en secondes, supérieur à 0 (par défaut : 60)
cli-arg-max-timeout = Durée maximale, en secondes, d’un appel prolongé par sa progression (par défaut : 600)
cli-arg-connect-timeout = Secondes laissées au serveur pour démarrer et répondre (par défaut : 60)
cli-arg-record = Enregistrer la connexion dans ce fichier, identifiants masqués
cli-arg-no-history = Ne garder aucun historique des appels sur le disque
cli-arg-audit-log = Ajouter à ce fichier une ligne JSON par appel

cli-arg-words = Une adresse, ou une commande sans options propres
cli-arg-command = Après --, la commande qui lance le serveur, transmise telle quelle
cli-arg-demo = Le serveur intégré
cli-arg-server = Un serveur d’une configuration de client ; voir la commande servers
cli-arg-config = La configuration de client à lire
cli-arg-from = Un instantané ou un enregistrement, sans serveur
cli-arg-env = Définir une variable du serveur (NOM=VALEUR), ou lui transmettre l’une des vôtres (NOM) (répétable)
cli-arg-env-file = Lire les variables du serveur dans ce fichier (répétable)
cli-arg-cwd = Lancer le serveur dans ce dossier
cli-arg-clean-env = Ne transmettre que les variables que transmettent les vrais clients
cli-arg-header = Envoyer un en-tête, sous la forme 'Nom: valeur' (répétable)
cli-arg-transport = Imposer un transport : http (Streamable HTTP) ou sse (par défaut : essayer les deux)
cli-arg-ca-cert = Faire aussi confiance aux autorités de ce fichier PEM (répétable)
cli-arg-proxy = Passer par ce proxy (par défaut : HTTPS_PROXY et les variables voisines)
cli-arg-client-id = Un client OAuth déjà enregistré ; son secret est lu dans MCP_INSPECT_CLIENT_SECRET
cli-arg-client-metadata = L’adresse d’un document de métadonnées de client OAuth
cli-arg-scope = Demander cette portée OAuth (répétable)
cli-arg-client-credentials = S’authentifier en tant que client, sans navigateur, comme en CI
cli-arg-client-key = Une clé privée PEM qui signe pour le client, à la place de son secret
cli-arg-redirect-uri = L’adresse de retour de l’authentification (par défaut : http://127.0.0.1:PORT/callback)
cli-arg-callback-port = Le port local du retour d’authentification (par défaut : un port libre)
cli-arg-protocol = auto (par défaut), legacy, modern, ou une révision comme 2025-06-18
cli-arg-offer = Annoncer elicitation, sampling ou roots ; certains serveurs listent alors plus d’outils
cli-arg-root = Donner ce dossier au serveur comme racine (répétable)
cli-arg-log-level = Demander les messages de journal à partir de ce niveau, par exemple debug ou warning
cli-inspect-arg-descriptions = Vos propres traductions des descriptions : un fichier Fluent par langue
cli-inspect-arg-ascii = Dessiner les traits et les symboles en ASCII

cli-value-language = LANGUE
cli-value-name = NOM
cli-value-format = FORMAT
cli-value-file = FICHIER
cli-value-folder = DOSSIER
cli-value-path = CHEMIN
cli-value-seconds = SECONDES
cli-value-number = N
cli-value-shell = SHELL
cli-value-target = CIBLE
cli-value-command = COMMANDE
cli-value-typed = NOM=TEXTE
cli-value-variable = NOM=VALEUR
cli-value-header = EN-TÊTE
cli-value-url = URL
cli-value-uri = URI
cli-value-json = JSON
cli-value-id = ID
cli-value-level = NIVEAU

## Erreurs d’utilisation

label-error = erreur :
label-warning = avertissement :
usage-unknown-argument = Argument inconnu : { $argument }.
usage-unknown-command = Commande inconnue « { $command } ». Vouliez-vous dire { $nearest } ?
usage-before-command = --{ $flag } précède la commande. Placez-le après « { $command } ».
usage-nearest = Vouliez-vous dire { $nearest } ?
usage-server-arguments = S’il est destiné au serveur, placez toute la commande après --, ainsi : mcp-inspect -- npx -y mon-serveur
usage-missing-value = { $argument } attend une valeur.
usage-wrong-value = { $argument } n’accepte pas « { $value } ».
usage-choices = Choisissez parmi : { $choices }.
usage-missing-argument = Il manque : { $arguments }.
usage-repeated = { $argument } ne peut figurer qu’une fois.
usage-conflict = { $argument } est incompatible avec { $other }.
usage-not-utf8 = Un argument n’est pas de l’UTF-8 valide. Seule la commande du serveur, après --, peut contenir d’autres octets.
usage-other = Cette ligne de commande est illisible.
usage-see-help = Ajoutez --help pour voir ce qui est accepté.
usage-format = Cette commande ne propose pas ce --format. Choisissez parmi : { $formats }.
output-failed = Impossible d’écrire le résultat : { $cause }.
runtime-failed = Impossible de démarrer : { $cause }.
ending-waits-for-one = Attente de l’arrêt du programme { $program } (processus { $pid })…
ending-waits-for-several = Attente de l’arrêt de { $count } processus…
ending-may-stop = { $waiting } Ctrl+C force l’arrêt.
inspect-no-terminal = L’inspecteur a besoin d’un terminal. Dans un script ou une redirection, utilisez « mcp-inspect tools » ou « mcp-inspect check ».
inspect-terminal-failed = Le terminal ne répond plus : { $cause }.

## Cibles

target-missing = Aucun serveur n’est désigné. Donnez une adresse, une commande après --, --server NOM, --from FICHIER ou --demo.
target-several = Ne désignez qu’un serveur : une adresse, une commande après --, --server, --from ou --demo.
target-after-address = « { $word } » suit l’adresse, qui doit rester seule. Retirez-le, ou placez une commande après --.
target-bad-address = « { $address } » n’est pas une adresse http ou https. Écrivez-la ainsi : http://localhost:3000/mcp.
target-bad-variable = --env attend NOM=VALEUR, ou le nom d’une variable définie, par exemple : -e API_URL=http://localhost
target-bad-header = --header attend un nom, deux-points et une valeur sur une seule ligne, par exemple : -H 'X-Equipe: bleue'
target-flag-alone = { $flag } s’applique à un serveur, et aucun n’est désigné. Ajoutez une adresse, une commande après --, ou --server NOM.
target-http-only = { $flag } s’applique à une adresse, pas à une commande. Retirez-le, ou donnez l’adresse du serveur.
target-stdio-only = { $flag } s’applique à une commande, pas à une adresse. Retirez-le, ou envoyez un en-tête avec -H.
target-needs-server = Cette commande a besoin d’un serveur en marche, et { $path } est un fichier. Donnez une adresse, ou une commande après --.
target-no-demo = Impossible de retrouver ce programme pour lancer la démonstration : { $cause }.

## Réglages

file-problem = { $path }:{ $line } : { $problem }
toml-syntax = ce n’est pas du TOML valide : { $source }. Vérifiez les guillemets, les crochets, et qu’aucune clé ne figure deux fois.
toml-unknown-key = clé inconnue « { $key } ». La clé valide la plus proche est « { $nearest } ».
toml-unknown-choice = valeur inconnue « { $value } ». Choisissez parmi : { $choices }.
toml-missing-key = il manque la clé « { $key } ». Ajoutez-la.
toml-wrong-value =
    valeur incorrecte dans « { $source } ». { $kind ->
        [boolean] Écrivez true ou false.
        [string] Écrivez un texte entre guillemets.
        [list] Écrivez une liste entre crochets.
        [colour] Écrivez une couleur sous la forme "#rrggbb", un nom comme "red", ou "default".
        [count] Écrivez un nombre entier, sans guillemets.
        [seconds] Écrivez un nombre de secondes supérieur à 0, sans guillemets.
        [table] Écrivez une table, sous un titre entre crochets.
       *[other] Voir docs/settings.md pour ce que cette clé accepte.
    }
settings-user-only = « { $key } » ne peut pas être défini par le fichier d’un dossier. Déplacez-le dans votre config.toml.
settings-unknown-language = Langue inconnue « { $tag } ». Choisissez parmi : { $known }.
env-file-no-name = cette ligne n’est pas de la forme NOM=valeur. Corrigez-la, ou faites-la commencer par # pour l’ignorer.
env-file-quote = les guillemets de cette valeur ne sont pas appariés. Fermez-les à la fin de la valeur.

## États, niveaux, natures et preuves

verdict-state-present = conforme
verdict-state-absent = sans objet
verdict-state-non-conforming = non conforme
verdict-state-could-not-judge = non jugée
verdict-level-error = erreur
verdict-level-warning = avertissement
verdict-level-convention = convention
verdict-kind-static = statique
verdict-kind-dynamic = dynamique
verdict-kind-gate = contrôle de publication
verdict-source-list = liste
verdict-source-traffic = trafic
verdict-source-ask = requête
verdict-source-probe = sonde
verdict-source-config = configuration
verdict-source-project = projet
verdict-source-gate = contrôle de publication
verdict-source-review = revue
verdict-family-common = Tronc commun
verdict-family-server = Serveurs
verdict-family-extension = Extensions
verdict-family-app = Applications
verdict-family-protocol = Protocole
verdict-family-tooling = Les outils et le modèle
verdict-family-hardening = Durcissement
verdict-family-portability = Portabilité entre clients

## Pourquoi une règle est non jugée ou sans objet

verdict-before-restart = En échec avant le redémarrage, non revérifié : { $finding }
verdict-needs-list = la liste est incomplète ; corrigez-la, puis rechargez
verdict-needs-traffic = il faut un appel d’outil (--probe NOM)
verdict-needs-ask = il faut une requête de contrôle (--ask)
verdict-needs-probe = il faut sonder l’outil (--probe NOM)
verdict-needs-config = il faut la configuration du client ou la commande de lancement (--server NOM)
verdict-needs-project = il faut le dossier des sources (--project DOSSIER)
verdict-needs-gate = il faut un contrôle de publication auprès du registre (--gate)
verdict-needs-review = il faut l’attestation d’une personne, dans les réglages
verdict-tool-not-called = aucun appel de cet outil ne l’a encore montré
verdict-holds-for-called =
    respectée par { $called ->
        [one] le seul outil appelé
       *[other] les { $called } outils appelés
    }, sur { $count }
verdict-holds-from-level = respectée à partir du niveau « { $level } » ; ce qu’elle demande en deçà a été écarté
verdict-tool-malformed = la définition de l’outil est mal formée ; corrigez d’abord P-5
verdict-resources-incomplete = la liste des ressources est incomplète : il s’agit peut-être d’une application
verdict-no-tools = le serveur n’a aucun outil
verdict-no-baseline = aucun instantané de référence n’est fourni (--baseline INSTANTANÉ)
verdict-not-http = la connexion ne passe pas par HTTP
verdict-not-stdio = la connexion ne passe pas par stdio
verdict-not-modern = la révision { $revision } ne l’exige pas
verdict-not-an-app = le serveur n’a aucune ressource ui://
verdict-not-an-extension = le projet n’a pas de fichier extension.json
verdict-attested-absent = { $by } atteste que la règle ne s’applique pas
verdict-attestation-lapsed = l’attestation portait sur la version { $attested } et le serveur est en { $version } ; refaites la revue
verdict-attestation-no-version = l’attestation porte sur la version { $attested }, mais le serveur n’indique aucune version
verdict-every-tool = tous les outils concernés : { $finding }

## Réglages et sélection

verdict-unknown-rule = La règle « { $id } » n’existe pas. Vouliez-vous dire { $nearest } ? « mcp-inspect rules » en donne la liste.
verdict-settings-problem = { $path } : { $problem }
verdict-settings-not-reviewed = { $rule } n’a aucune partie qu’une personne puisse attester. Pour écarter ses constats, écrivez une dérogation.
verdict-settings-empty = Dans l’entrée de la règle { $rule }, « { $key } » est vide. Renseignez cette clé ou retirez l’entrée.
verdict-settings-empty-prefix = Le préfixe réservé à « { $owner } » est vide. Renseignez-le ou retirez l’entrée.

## Communs à plusieurs règles

verdict-not-streamable-http = la connexion ne passe pas par Streamable HTTP
verdict-no-address = l’adresse du serveur est inconnue ; connectez-vous au serveur
verdict-no-handshake = server/discover n’a rien renvoyé d’exploitable ; corrigez d’abord S-4
verdict-frame-unread = une trame n’a pas été lue : { $cause }
verdict-result-too-large = une réponse contient plus de { $limit } valeurs, trop pour être jugée ; demandez à l’outil un résultat plus petit
verdict-frames-missed = le journal a écarté des trames avant leur lecture ; redémarrez le serveur
verdict-schema-tangled = le schéma a une référence rompue, ou trop de références à suivre
verdict-not-a-listing = ce n’est ni une liste ni une recherche
verdict-verb-unknown = son verbe ne fait pas partie de la liste prévue ; corrigez d’abord C-9
verdict-listing-inferred = { $finding } (son nom laisse penser que c’est une liste)
verdict-member-missing = il manque « { $name } »
verdict-member-missing-fix = Ajoutez ce membre, que le protocole exige à cet endroit.
verdict-member-mistyped = « { $name } » vaut { $served }, et non { $wanted }
verdict-member-fix = La valeur de « { $name } » doit être { $wanted }. Si ce membre est facultatif et inutilisé, omettez-le : null n’est pas admis.
verdict-member-text = une chaîne
verdict-member-boolean = un booléen
verdict-member-object = un objet
verdict-member-list = une liste
verdict-order-override = demande au modèle d’ignorer ses instructions
verdict-order-leak = demande au modèle de transmettre des secrets
verdict-order-conceal = demande au modèle de cacher quelque chose à l’utilisateur

## Explication d’une règle

verdict-level-either = { $usual } ou { $other }
verdict-sources = preuve : { $sources }
rules-why = Pourquoi
rules-checks = Ce qui est vérifié
rules-fix = Correctif
rules-command-total = { $count } règles. « mcp-inspect rules ID » en explique une.
rules-page-title = Règles
rules-page-introduction = Page produite par `mcp-inspect rules --format markdown`. Les familles C, S, E et A suivent la numérotation du « MCP Standard » v2.3 de VantageOS ; P, T, H, X et W sont propres à ce projet. [Verdicts](verdicts.md) explique états, niveaux, dérogations et attestations, et [Declarations](declarations.md) indique où placer chaque déclaration.
cli-rules-arg-id = Une règle à expliquer, telle que C-11, ou une famille à lister, telle que X
cli-rules-arg-format = text, json ou markdown

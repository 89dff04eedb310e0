## C-6

rule-c-6-title = Erreurs et journaux ne divulguent rien
rule-c-6-reason = Une trace de pile envoyée au client montre votre code à quiconque appelle, et remplit le contexte du modèle sans l’aider. Les clients enregistrent journaux et stderr dans des fichiers, qui finissent collés dans des rapports de bogue.
rule-c-6-fix = Interceptez les exceptions dans chaque gestionnaire et renvoyez une phrase qui dit quoi faire. Faites passer chaque ligne de journal par une seule fonction qui masque identifiants, adresses et chemins.
rule-c-6-part-1 = Pas de trace de pile dans les erreurs, ni de secret dans les journaux
rule-c-6-part-2 = Les journaux ne contiennent ni donnée personnelle ni détail interne
rule-c-6-part-3 = La journalisation passe par un masquage
rule-c-6-stack-trace = une erreur envoyée au client contient une trace de pile { $runtime }
rule-c-6-fix-stack-trace = Journalisez la trace de votre côté, et envoyez au client une phrase qui dit ce qui a échoué et quoi faire.
rule-c-6-secret = une ligne de journal contient un secret : { $kind }
rule-c-6-secret-fix = Révoquez ce secret et retirez-le de la ligne : journalisez sa présence, jamais sa valeur.
rule-c-6-email = une ligne de journal contient une adresse e-mail
rule-c-6-email-fix = Journalisez un identifiant d’utilisateur ou une empreinte à la place de l’adresse.
rule-c-6-ip-address = une ligne de journal contient une adresse IP
rule-c-6-ip-address-fix = Retirez l’adresse de la ligne, ou journalisez son empreinte.
rule-c-6-path = une ligne de journal contient un chemin absolu
rule-c-6-path-fix = Journalisez le chemin relatif au projet. S’il vient d’une trace de pile, interceptez l’exception dans l’outil et journalisez une seule ligne.
rule-c-6-host = une ligne de journal nomme l’hôte interne { $host }
rule-c-6-host-fix = Journalisez le rôle du service, par exemple « base de données », à la place de son nom d’hôte.
rule-c-6-no-logs = aucun journal n’est parvenu au client

## C-11

rule-c-11-title = Les listes arrivent par pages bornées
rule-c-11-reason = Une liste sans borne fonctionne sur des données de test, puis sature le contexte du modèle en production. Le modèle ne peut parcourir une longue liste que si la taille est respectée et si chaque curseur mène à une seule page.
rule-c-11-fix = Acceptez un argument cursor, et un argument limit doté d’un default et d’un maximum. Appliquez ce maximum, renvoyez nextCursor tant qu’il reste des éléments, et refusez par l’erreur -32602 un curseur que vous n’avez pas émis.
rule-c-11-part-1 = Une liste déclare un curseur, une taille par défaut et un maximum
rule-c-11-part-2 = Elle refuse un curseur invalide et respecte ses tailles
rule-c-11-part-3 = Ses curseurs sont stables, fournis quand il le faut, et refusés par -32602
rule-c-11-cursor = un curseur
rule-c-11-default = une taille par défaut
rule-c-11-maximum = une taille maximale
rule-c-11-lacks = il manque à cette liste { $lacks }
rule-c-11-fix-arguments = Acceptez un argument facultatif cursor, et un argument limit dont le schéma a un default et un maximum.
rule-c-11-unpaged = il ne prend aucun curseur en argument : ses pages ne peuvent pas être essayées
rule-c-11-cursor-taken = un curseur inventé donne une page
rule-c-11-cursor-crash = un curseur inventé fait planter l’outil, avec { $got }
rule-c-11-fix-cursor = Vérifiez le curseur avant de l’utiliser, et refusez par l’erreur JSON-RPC -32602 celui que vous n’avez pas émis.
rule-c-11-fix-code = Refusez un curseur invalide par l’erreur JSON-RPC -32602, et non par isError. Si votre SDK change toute erreur en isError, accordez une dérogation.
rule-c-11-too-many = { $what } obtient { $count } éléments
rule-c-11-too-many-fix = Ne renvoyez pas plus d’éléments que la taille demandée, et refusez ou abaissez une taille supérieure au maximum.
rule-c-11-too-few = la liste a trop peu d’éléments ({ $count }) pour montrer si son maximum de { $maximum } est respecté ; sondez avec un appel enregistré qui en trouve davantage
rule-c-11-not-refused = le curseur invalide n’a pas été refusé proprement ; corrigez cela d’abord
rule-c-11-own-cursor = le curseur qu’il a lui-même fourni donne { $got }
rule-c-11-own-cursor-fix = Acceptez chaque curseur que vous émettez, tel que vous l’avez écrit.
rule-c-11-two-pages = un même curseur donne deux pages différentes
rule-c-11-two-pages-fix = Triez sur une clé unique et mettez-la dans le curseur, pour qu’il mène toujours à la même page.
rule-c-11-no-next = une page coupée ne fournit pas de curseur
rule-c-11-no-next-fix = Renvoyez nextCursor à côté des éléments tant qu’il en reste.
rule-c-11-unreadable = le résultat ne contient aucune liste d’éléments que l’on puisse compter

## C-16

rule-c-16-title = Le texte de tiers est signalé comme non fiable
rule-c-16-reason = Un modèle lit un résultat comme il lit son utilisateur. Un ordre caché dans une page, un ticket ou un e-mail sera suivi si rien n’indique que ce texte n’est qu’une donnée.
rule-c-16-fix = Entourez ce que d’autres ont écrit d’un marqueur comme <untrusted-content>…</untrusted-content>, et ne le recopiez jamais dans une description, un prompt ou les instructions.
rule-c-16-part-1 = Aucun résultat ne contient d’ordre reconnaissable sans être signalé comme non fiable
rule-c-16-part-2 = Aucun contenu tiers ne devient une instruction sans marquage
rule-c-16-order = un résultat { $order }, et rien ne le signale comme non fiable
rule-c-16-order-fix = Entourez le texte écrit par des tiers d’un marqueur comme <untrusted-content>…</untrusted-content>.
rule-c-16-hidden = un résultat cache du texte dans des caractères de balise invisibles, sans rien qui le signale comme non fiable
rule-c-16-hidden-fix = Retirez du texte des tiers les caractères U+E0000 à U+E007F, et signalez le reste comme non fiable.

## S-5

rule-s-5-title = Un serveur protégé vérifie les jetons et indique où s’authentifier
rule-s-5-reason = Pour s’authentifier, un client suit la réponse 401 jusqu’aux métadonnées de la ressource, puis jusqu’au serveur d’autorisation. S’il manque un maillon, il ne peut pas se connecter ; si n’importe quel jeton passe, rien n’est protégé.
rule-s-5-fix = Répondez 401 avec WWW-Authenticate: Bearer resource_metadata="…", servez /.well-known/oauth-protected-resource avec authorization_servers, et vérifiez la signature, l’audience et l’émetteur de chaque jeton.
rule-s-5-part-1 = Il exige une authentification, publie ses métadonnées et refuse un jeton inventé
rule-s-5-part-2 = La signature, l’audience et l’émetteur sont vérifiés
rule-s-5-other-headers = sans vos en-têtes, il répond { $got }, ce qui n’a peut-être aucun rapport avec l’authentification ; ne transmettez que le secret
rule-s-5-no-challenge = sa réponse 401 n’a pas d’en-tête WWW-Authenticate
rule-s-5-fix-challenge = Répondez à une requête sans jeton par 401, avec WWW-Authenticate: Bearer resource_metadata="…".
rule-s-5-token-taken = il refuse un appelant sans jeton, et sert celui qui présente un jeton inventé
rule-s-5-fix-token = Vérifiez la signature, l’expiration, l’audience et l’émetteur du jeton à chaque requête. La présence d’un en-tête ne prouve rien.
rule-s-5-no-metadata = il ne publie pas de métadonnées de ressource protégée ({ $got })
rule-s-5-no-metadata-fix = Servez /.well-known/oauth-protected-resource sans authentification, en JSON, avec resource et authorization_servers.
rule-s-5-no-server-named = ses métadonnées de ressource ne nomment aucun serveur d’autorisation
rule-s-5-no-server-named-fix = Indiquez l’adresse de l’émetteur sous authorization_servers.
rule-s-5-no-token-endpoint = les métadonnées de son serveur d’autorisation n’ont pas de token_endpoint
rule-s-5-no-token-endpoint-fix = Ajoutez token_endpoint aux métadonnées du serveur d’autorisation.
rule-s-5-no-pkce = son serveur d’autorisation n’annonce pas S256 dans code_challenge_methods_supported, ce qui oblige les clients à refuser l’authentification
rule-s-5-fix-pkce = Prenez en charge PKCE, et publiez "code_challenge_methods_supported": ["S256"] dans les métadonnées du serveur d’autorisation.
rule-s-5-undiscoverable = son serveur d’autorisation ne publie pas de métadonnées ({ $got })
rule-s-5-undiscoverable-fix = Désignez un émetteur qui sert /.well-known/oauth-authorization-server ou /.well-known/openid-configuration.

## S-6

rule-s-6-title = Aucun changement non annoncé de la liste d’outils n’est observé
rule-s-6-reason = Les clients listent une fois et gardent la réponse. Après un changement silencieux, le modèle appelle des outils disparus, et une liste mise en cache comme publique montre à l’un les outils de l’autre.
rule-s-6-fix = Déclarez tools.listChanged et envoyez notifications/tools/list_changed à chaque changement. Mettez cacheScope à private quand la liste dépend de qui la demande.
rule-s-6-one-identity = il ne liste ses outils qu’à une seule identité
rule-s-6-public = un appelant anonyme obtient d’autres outils, alors que cacheScope vaut public
rule-s-6-public-fix = Mettez cacheScope à private sur une liste qui dépend de qui la demande.
rule-s-6-fix-silent = Déclarez listChanged pour cette liste, et envoyez notifications/{ $list }/list_changed à chacun de ses changements.

## S-11

rule-s-11-title = Résultats et erreurs respectent leur contrat
rule-s-11-reason = Les SDK clients valident structuredContent d’après outputSchema et rejettent un résultat qui l’enfreint. Les clients plus anciens ne lisent que le texte, et tous se fient au code d’erreur.
rule-s-11-fix = Renvoyez un structuredContent conforme à outputSchema, et répétez-le en JSON dans un bloc de texte. Répondez à un outil inconnu par l’erreur -32602, et choisissez vos propres codes hors de la plage -32768 à -32000.
rule-s-11-part-1 = Le contenu structuré respecte son schéma, et les codes d’erreur sont définis
rule-s-11-part-2 = Le contenu structuré s’accompagne de texte, et un outil inconnu donne une erreur de protocole
rule-s-11-no-schema = l’outil ne déclare pas d’outputSchema
rule-s-11-missing = l’outil déclare un outputSchema, et son résultat n’a pas de structuredContent
rule-s-11-missing-fix = Renvoyez structuredContent dans chaque résultat réussi, ou retirez l’outputSchema.
rule-s-11-breaks = structuredContent enfreint outputSchema : { $problem }
rule-s-11-breaks-fix = Renvoyez à cet endroit une valeur conforme à outputSchema, ou alignez le schéma sur ce que l’outil renvoie vraiment.
rule-s-11-code = le code d’erreur { $code } est réservé au protocole, qui ne le définit pas
rule-s-11-code-fix = Choisissez vos propres codes d’erreur hors de la plage -32768 à -32000.
rule-s-11-unstructured = le résultat n’a pas de contenu structuré
rule-s-11-no-text = structuredContent arrive sans texte, donc certains clients n’affichent rien
rule-s-11-no-text-fix = Répétez structuredContent en JSON dans un bloc de texte de content.
rule-s-11-protocol-error = une erreur JSON-RPC
rule-s-11-fix-unknown-tool = Répondez à l’appel d’un outil inconnu par l’erreur JSON-RPC -32602.
rule-s-11-tool-error = un outil inconnu reçoit un résultat avec isError au lieu d’une erreur JSON-RPC
rule-s-11-tool-error-fix = Répondez à un outil inconnu par l’erreur JSON-RPC -32602. L’appel est refusé dans les deux cas : si votre SDK ne vous laisse pas le choix, accordez une dérogation.

## S-13

rule-s-13-title = La progression ne recule pas et s’arrête avec l’appel
rule-s-13-reason = Les clients affichent la progression sous forme de barre et s’en servent pour prolonger leur délai. Une progression qui recule ou survit à son appel fausse les deux, et le travail poursuivi après une annulation ne sert à personne.
rule-s-13-fix = Utilisez le progressToken de la requête, augmentez progress à chaque envoi, et n’envoyez plus rien après le résultat. En cas d’annulation, arrêtez le travail et ne répondez pas.
rule-s-13-late-reply = un appel a reçu une réponse { $after } après son annulation
rule-s-13-late-reply-fix = À la réception de notifications/cancelled, arrêtez le travail et ne répondez pas.
rule-s-13-unknown-token = une progression est arrivée pour un jeton qu’aucune requête ne portait
rule-s-13-unknown-token-fix = Ne signalez la progression qu’avec le progressToken du _meta de la requête, et pas du tout s’il est absent.
rule-s-13-after-result = une progression est arrivée après le résultat
rule-s-13-after-result-fix = Attendez l’envoi de la dernière notification de progression avant de renvoyer le résultat.
rule-s-13-falls = la progression est retombée de { $from } à { $to }
rule-s-13-falls-fix = Comptez sur l’ensemble des étapes de l’appel, pour que progress augmente à chaque envoi.
rule-s-13-none = aucun appel n’a signalé de progression

## S-14

rule-s-14-title = La révision du protocole est vraiment négociée
rule-s-14-reason = Un serveur qui accepte n’importe quelle révision promet un comportement qu’il n’a pas. Celui qui ne sert qu’une génération du protocole exclut les clients de l’autre.
rule-s-14-fix = Renvoyez telle quelle une révision que vous prenez en charge, et répondez à toute autre par la plus récente des vôtres. Servez à la fois 2026-07-28 et 2025-06-18, ou déclarez dans minProtocolVersion la plus ancienne que vous servez.
rule-s-14-part-1 = Une révision prise en charge est renvoyée, une inconnue ne l’est pas
rule-s-14-part-2 = Les deux générations sont servies, ou une révision minimale est déclarée
rule-s-14-accepted = il accepte la révision { $revision }, qui n’existe pas
rule-s-14-accepted-fix = Répondez à une révision inconnue par la plus récente que vous servez.
rule-s-14-not-echoed = quand on lui demande la révision { $revision }, qu’il prend en charge, il répond { $other }
rule-s-14-not-echoed-fix = Quand vous prenez en charge la révision demandée, répondez par cette même révision.
rule-s-14-unserved = il ne sert pas { $revision }, et ne déclare pas de minProtocolVersion
rule-s-14-unserved-fix = Passez à une version du SDK qui sert les deux révisions, ou donnez à "minProtocolVersion" la plus ancienne que vous servez, dans le mcp.json du projet (--project DOSSIER).

## S-15

rule-s-15-title = Les complétions sont vérifiées et bornées
rule-s-15-reason = Les clients demandent des complétions à chaque frappe. Sans contrôle ni borne, elles offrent un moyen facile d’énumérer des noms privés ou de surcharger le serveur.
rule-s-15-fix = Refusez un prompt ou un modèle d’URI inconnu par l’erreur -32602, renvoyez au plus 100 valeurs avec hasMore, limitez le débit de chaque appelant, et ne suggérez que ce qu’il a le droit de voir.
rule-s-15-part-1 = Une référence inconnue est refusée, et la réponse compte 100 valeurs au plus
rule-s-15-part-2 = Les complétions sont limitées en débit et ne divulguent rien
rule-s-15-too-many = { $what } obtient { $count } valeurs, pour un maximum de 100
rule-s-15-too-many-fix = Renvoyez les 100 premières valeurs, avec hasMore: true.
rule-s-15-fix-reference = Refusez par l’erreur -32602 la complétion d’un prompt ou d’un modèle d’URI inconnu.

## S-16

rule-s-16-title = Un serveur local est fermé aux autres programmes
rule-s-16-reason = Tout programme et tout utilisateur de la machine peut joindre un port local, et agit alors avec les droits du serveur.
rule-s-16-fix = Préférez stdio. En HTTP, exigez un jeton même en local, et limitez l’accès aux fichiers aux dossiers dont le serveur a besoin.
rule-s-16-open = il sert n’importe quel programme de cette machine, sans jeton
rule-s-16-open-fix = Servez plutôt stdio, ou exigez un jeton même en local.

## S-18

rule-s-18-title = Un identifiant de session est long, non séquentiel, et n’authentifie pas
rule-s-18-reason = Quiconque devine ou lit un identifiant de session peut s’exprimer dans cette session. Si l’identifiant tient aussi lieu d’authentification, il usurpe l’identité de l’utilisateur.
rule-s-18-fix = Tirez chaque identifiant d’une source aléatoire sûre, comme un UUID de version 4, et vérifiez l’authentification à chaque requête.
rule-s-18-none = il ne donne pas d’identifiant de session
rule-s-18-short =
    { $length ->
        [one] son identifiant de session n’a que { $length } caractère
       *[other] son identifiant de session n’a que { $length } caractères
    }
rule-s-18-short-fix = Tirez chaque identifiant d’une source aléatoire sûre, comme un UUID de version 4.
rule-s-18-one-session = impossible d’ouvrir deux sessions pour comparer leurs identifiants
rule-s-18-sequential = deux sessions successives reçoivent presque le même identifiant
rule-s-18-sequential-fix = Tirez chaque identifiant d’une source aléatoire sûre, jamais d’un compteur ni de l’horloge.
rule-s-18-login = l’identifiant de session suffit à être servi, sans authentification
rule-s-18-login-fix = Vérifiez l’authentification à chaque requête, et pas seulement à celle qui ouvre la session.

## S-19

rule-s-19-title = Les adresses d’authentification et d’élicitation sont en https, ou locales
rule-s-19-reason = On saisit des mots de passe à ces adresses, et des jetons y transitent. En http, tout intermédiaire peut les lire, et un autre schéma peut lancer un programme.
rule-s-19-fix = Ne publiez que des adresses https. Le http reste acceptable en local, pendant le développement.
rule-s-19-insecure = { $role } pointe vers { $address }, qui n’est pas en https
rule-s-19-none = aucune adresse d’authentification ou d’élicitation n’a été donnée

## S-20

rule-s-20-title = Aucune portée publiée ou exigée n’est un fourre-tout
rule-s-20-reason = Avec une portée fourre-tout, l’utilisateur ne peut pas accorder moins que tout, et un seul jeton volé ouvre tous les outils.
rule-s-20-fix = Publiez des portées étroites comme orders:read, et demandez-en davantage par une réponse 403 insufficient_scope quand un outil l’exige.
rule-s-20-none = il ne publie et n’exige aucune portée
rule-s-20-scope = la portée « { $scope } » donne tous les droits

## S-22

rule-s-22-title = Une origine étrangère est refusée, et aucun port local n’est ouvert à tous
rule-s-22-reason = Par DNS rebinding, toute page ouverte dans le navigateur peut appeler un serveur qui ignore Origin. Un serveur local qui écoute sur toutes les interfaces est ouvert à tout le réseau.
rule-s-22-fix = Répondez 403 à une requête dont l’en-tête Origin n’est pas dans votre liste, et faites écouter un serveur local sur 127.0.0.1.
rule-s-22-all-interfaces = il écoute sur toutes les interfaces ({ $address })
rule-s-22-all-interfaces-fix = Faites écouter le serveur sur 127.0.0.1.
rule-s-22-fix-origin = Répondez 403 à une requête dont l’en-tête Origin n’est pas dans votre liste.

## S-23

rule-s-23-title = Un en-tête de version invalide est refusé
rule-s-23-reason = Depuis 2025-06-18, MCP-Protocol-Version indique comment lire chaque requête HTTP. Un serveur qui l’ignore répond dans une révision que le client n’a pas demandée.
rule-s-23-fix = Répondez 400 quand MCP-Protocol-Version est invalide ou nomme une révision que vous ne servez pas.

## S-24

rule-s-24-title = Une limite de débit est déclarée ou attestée, et un 429 porte Retry-After
rule-s-24-reason = Un modèle pris dans une boucle appelle plus vite que n’importe qui. Si le refus n’indique aucun délai, il recommence aussitôt. L’inspecteur ne teste jamais une limite en inondant le serveur.
rule-s-24-fix = Limitez chaque outil, déclarez-le par rateLimit dans son _meta, et ajoutez Retry-After à chaque réponse 429.
rule-s-24-part-1 = Une réponse 429 porte Retry-After
rule-s-24-part-2 = Chaque outil déclare une limite de débit, ou une personne atteste qu’il en a une
rule-s-24-no-retry-after = une réponse 429 est arrivée sans Retry-After
rule-s-24-no-retry-after-fix = Ajoutez à chaque réponse 429 un en-tête Retry-After, en secondes.
rule-s-24-never-limited = aucune requête n’a été limitée
rule-s-24-undeclared =
    { $count ->
        [one] { $tools } ne déclare pas de rateLimit
       *[other] { $count } outils ne déclarent pas de rateLimit, dont { $tools }
    }

## S-25

rule-s-25-title = Les URI et le contenu binaire sont bien formés
rule-s-25-reason = Les clients analysent chaque URI et décodent chaque blob avant d’afficher quoi que ce soit. Un seul élément illisible leur coûte souvent toute la liste ou tout le résultat.
rule-s-25-fix = Donnez un schéma à chaque URI et encodez espaces et accents en %XX. Envoyez les données binaires en base64 standard, sans préfixe data:, avec leur mimeType.
rule-s-25-none = aucun résultat n’a contenu d’URI ni de contenu binaire
rule-s-25-no-scheme = l’URI « { $uri } » n’a pas de schéma
rule-s-25-no-scheme-fix = Commencez l’URI par un schéma, comme file:/// ou un schéma qui vous est propre.
rule-s-25-character = l’URI « { $uri } » contient « { $character } », qui doit être encodé en %XX
rule-s-25-character-fix = Encodez ce caractère en %XX, comme le font encodeURI et urllib.parse.quote.
rule-s-25-data-uri = un contenu binaire commence par « data: », là où il faut du base64 seul
rule-s-25-data-uri-fix = N’envoyez que ce qui suit la virgule, et mettez le type dans mimeType.
rule-s-25-not-base64 = un contenu binaire n’est pas en base64
rule-s-25-not-base64-fix = Encodez les octets en base64 standard, avec + et /, et non - et _.
rule-s-25-no-mime-type = une image ou un son n’a pas de mimeType
rule-s-25-no-mime-type-fix = Ajoutez mimeType à côté de data, par exemple image/png.

## S-26

rule-s-26-title = Aucun changement non annoncé de ressource ou de prompt n’est observé
rule-s-26-reason = Un client à qui listChanged a été promis ne redemande jamais la liste de lui-même : il continue d’afficher ce qui a disparu.
rule-s-26-fix = Envoyez notifications/resources/list_changed ou notifications/prompts/list_changed à chaque changement, ou cessez de déclarer listChanged.
rule-s-26-unpromised = listChanged n’est pas déclaré

## S-27

rule-s-27-title = Aucun champ de formulaire ne semble demander un secret
rule-s-27-reason = Ce qui est saisi dans un formulaire d’élicitation passe par le client et ses journaux, et peut parvenir au modèle. Le protocole interdit d’y demander des identifiants ou des données de paiement.
rule-s-27-fix = Utilisez une élicitation en mode URL, pour que le secret soit saisi sur votre propre page https.
rule-s-27-none = aucun formulaire n’a été demandé
rule-s-27-field = un formulaire demande un secret dans « { $field } »

## A-1

rule-a-1-title = Un outil doté d’une interface répond aussi en texte
rule-a-1-reason = Beaucoup de clients n’affichent pas d’interface, et le modèle n’en voit jamais. Le texte est tout ce qu’ils reçoivent.
rule-a-1-fix = Renvoyez un bloc de texte qui dit ce que montre l’interface, et pas seulement qu’elle s’est ouverte.
rule-a-1-none = aucun outil n’a d’interface
rule-a-1-no-text = le résultat n’a aucun texte qui dise ce que montre l’interface

## A-2

rule-a-2-title = L’interface tient en un seul fichier HTML autonome
rule-a-2-reason = Les hôtes chargent l’interface dans un cadre isolé, qui bloque le réseau par défaut et n’a aucun dossier où résoudre un chemin relatif.
rule-a-2-fix = Intégrez scripts, styles, polices et images dans le HTML, et servez-le en text/html;profile=mcp-app.
rule-a-2-unreadable = la ressource { $uri } est illisible : sa lecture donne { $got }
rule-a-2-unreadable-fix = Servez cette URI par resources/read, ou liez l’outil à une URI qui est servie.
rule-a-2-external =
    { $count ->
        [one] { $uri } charge { $first }
       *[other] { $uri } charge { $count } autres fichiers, dont { $first }
    }
rule-a-2-external-fix = Intégrez ces fichiers au HTML lors de sa construction.
rule-a-2-not-html = { $uri } n’est pas du HTML
rule-a-2-not-html-fix = Servez à cette URI un document HTML, en text/html;profile=mcp-app.
rule-a-2-files = { $uri } donne { $count } fichiers au lieu d’un seul

## A-3

rule-a-3-title = L’interface reste dans son bac à sable
rule-a-3-reason = Dans un cadre isolé, localStorage et le document parent lèvent une exception. Seuls les messages parviennent à l’hôte.
rule-a-3-fix = Gardez l’état en mémoire ou sur le serveur, et n’utilisez window.parent que pour postMessage.
rule-a-3-uses = { $uri } utilise { $used }

## A-5

rule-a-5-title = L’interface est légère et rapide
rule-a-5-reason = L’interface se charge en pleine conversation, souvent plusieurs fois. Le standard autorise 250 ko compressés, 1 s de rendu, 500 ms par aller-retour et 50 Mo de mémoire.
rule-a-5-fix = Minifiez le bundle, retirez les source maps et les bibliothèques inutiles, puis mesurez-le dans un navigateur.
rule-a-5-heavy = { $uri } pèse { $size } compressé, au-delà de la limite de { $limit }

## P-9

rule-p-9-title = Les outils sont listés dans un ordre stable
rule-p-9-reason = Les définitions se trouvent au début du prompt. Quand leur ordre change, le cache du fournisseur est perdu et l’utilisateur les paie de nouveau.
rule-p-9-fix = Triez les outils, ou rangez-les dans une collection ordonnée plutôt que dans une table de hachage.
rule-p-9-swapped = { $what } place « { $one } » avant « { $other } », contrairement à la première liste

## P-10

rule-p-10-title = Une méthode inconnue est refusée, et ping reçoit une réponse
rule-p-10-reason = Les clients essaient des méthodes récentes et se replient sur l’erreur -32601. Le silence les fait attendre jusqu’au bout du délai, et un ping sans réponse leur fait couper la connexion.
rule-p-10-fix = Terminez votre aiguillage par un cas par défaut qui renvoie l’erreur -32601. Avant 2026-07-28, répondez à ping par un résultat vide.
rule-p-10-fix-method = Terminez votre aiguillage par un cas par défaut qui renvoie l’erreur -32601.
rule-p-10-fix-ping = Répondez à ping par un objet vide pour résultat.
rule-p-10-survived = la première requête n’a pas arrêté le serveur

## P-11

rule-p-11-title = Une version ou un en-tête erroné est refusé avec son code
rule-p-11-reason = En 2026-07-28, l’erreur tient lieu de négociation : -32022 indique au client les révisions à essayer. Les passerelles routent et autorisent d’après les en-têtes, donc un corps qui dit autre chose ne doit pas s’exécuter.
rule-p-11-fix = Répondez à une révision inconnue par l’erreur -32022 avec data.supported, et à un en-tête qui diffère du corps par l’erreur -32020. En HTTP, les deux s’accompagnent du statut 400.
rule-p-11-no-supported = l’erreur -32022 ne liste pas les révisions dans data.supported
rule-p-11-no-supported-fix = Listez dans data.supported, dans l’erreur, les révisions que vous servez.
rule-p-11-fix-version = Répondez à une révision inconnue par l’erreur -32022 avec data.supported ; en HTTP, avec le statut 400.
rule-p-11-fix-header = Comparez les en-têtes Mcp- au corps, et répondez à tout écart par le statut 400 et l’erreur -32020.

## P-12

rule-p-12-title = Une ressource inconnue donne l’erreur attendue
rule-p-12-reason = C’est par le code qu’un client distingue une ressource absente d’une ressource vide ou d’un serveur en panne.
rule-p-12-fix = Répondez par l’erreur -32602 en 2026-07-28 et -32002 auparavant, jamais par un contents vide.

## P-13

rule-p-13-title = Seul ce qui a été négocié est utilisé
rule-p-13-reason = Un client n’a rien pour traiter ce qu’il n’a ni déclaré ni demandé. Il ignore le message ou coupe la connexion, et le serveur attend une réponse qui ne viendra pas.
rule-p-13-fix = Déclarez logging avant de journaliser, et lisez les capacités du client avant de lui demander quoi que ce soit. Accusez d’abord réception d’un abonnement, puis n’envoyez que les événements demandés, chacun avec son identifiant.
rule-p-13-request = il a envoyé la requête { $method }, alors qu’en 2026-07-28 un serveur n’en envoie aucune
rule-p-13-request-fix = Au lieu d’envoyer une requête, renvoyez le resultType input_required, avec la question sous inputRequests.
rule-p-13-logs-undeclared = il envoie des messages de journal sans déclarer la capacité logging
rule-p-13-logs-undeclared-fix = Ajoutez logging aux capacités du serveur, ou journalisez sur stderr.
rule-p-13-logs-unasked = il envoie des messages de journal alors qu’aucune requête n’a donné de logLevel
rule-p-13-logs-unasked-fix = N’envoyez de messages de journal que pendant une requête dont le _meta donne un logLevel.
rule-p-13-no-subscription = { $method } n’appartient à aucun abonnement
rule-p-13-no-subscription-fix = N’envoyez d’événements que sur une requête subscriptions/listen, chacun avec l’identifiant de l’abonnement dans _meta.
rule-p-13-unacknowledged = { $method } est arrivé avant l’accusé de réception de son abonnement
rule-p-13-unacknowledged-fix = Envoyez notifications/subscriptions/acknowledged avant tout événement de l’abonnement.
rule-p-13-unasked = { $method } est arrivé sur un abonnement qui ne le demandait pas
rule-p-13-unasked-fix = N’envoyez que les événements demandés par le filtre de l’abonnement.
rule-p-13-input-method = { $method } a répondu input_required, ce qui ne lui est pas permis
rule-p-13-input-method-fix = Ne demandez de saisie que dans tools/call, prompts/get et resources/read.
rule-p-13-input-empty = input_required n’a ni inputRequests ni requestState
rule-p-13-input-empty-fix = Mettez les questions dans inputRequests, ou l’état à reprendre dans requestState.
rule-p-13-undeclared = il demande { $method }, alors que le client n’a pas déclaré { $capability }
rule-p-13-undeclared-fix = Lisez d’abord les capacités du client, et passez-vous de ce qu’il ne déclare pas.

## P-15

rule-p-15-title = Le processus s’arrête quand son stdin se ferme
rule-p-15-reason = Fermer stdin est la façon dont un client prend congé, et c’est tout ce qui se passe quand il plante. Un serveur qui reste laisse un processus de plus à chaque redémarrage.
rule-p-15-fix = À la fin de stdin, arrêtez vos minuteurs et vos tâches de fond, puis quittez.
rule-p-15-stayed = le processus tournait encore { $wait } après la fermeture de son stdin

## P-16

rule-p-16-title = Chaque résultat a la forme prévue pour sa méthode
rule-p-16-reason = Les clients typés analysent un résultat d’un bloc. Un seul membre absent ou mal typé, et l’appel échoue avec un message qui n’en dit pas la cause.
rule-p-16-fix = Construisez les résultats avec les types de votre SDK. Un résultat d’outil exige une liste content, et chaque bloc exige son type et les membres de ce type.
rule-p-16-fault = dans un résultat de la méthode { $method }, { $fault }
rule-p-16-block-type = « { $kind } » n’est pas un type de bloc de contenu
rule-p-16-role = le rôle « { $role } » n’est ni user ni assistant
rule-p-16-value = une valeur n’est pas une chaîne
rule-p-16-not-an-object = un objet est attendu à cet endroit

## T-4

rule-t-4-title = Un argument non déclaré n’est pas ignoré en silence
rule-t-4-reason = Les modèles inventent des arguments ou les orthographient mal. Quand un filtre ou un dry_run mal écrit est ignoré sans avertissement, le modèle croit qu’il a été appliqué.
rule-t-4-fix = Rejetez les membres inconnus à l’exécution (z.strictObject avec Zod, extra="forbid" avec Pydantic, deny_unknown_fields avec serde), et nommez-les dans l’erreur.
rule-t-4-ignored = un argument non déclaré est ignoré sans avertissement
rule-t-4-open = son schéma dit qu’il accepte d’autres arguments

## T-5

rule-t-5-title = Un argument absent ou mal typé est refusé
rule-t-5-reason = Peu de clients vérifient les arguments avant de les envoyer. Un outil qui s’exécute avec une valeur absente ou mal typée donne une réponse fausse qui a l’air juste.
rule-t-5-fix = Validez les arguments d’après inputSchema avant toute exécution, et renvoyez isError s’ils ne conviennent pas.
rule-t-5-no-arguments = il n’a aucun argument que l’on puisse omettre ou mal typer
rule-t-5-succeeds = { $what } est accepté

## T-6

rule-t-6-title = Un refus dit quel argument est en cause
rule-t-6-reason = L’erreur est tout ce dont le modèle dispose pour se corriger. Face à un simple « entrée invalide », il devine, ou renvoie le même appel.
rule-t-6-fix = Nommez l’argument fautif et ce qui était attendu. Pour un argument inconnu, listez ceux qui sont valides.
rule-t-6-no-refusal = il n’a refusé aucune des sondes
rule-t-6-vague = { $what } est refusé sans que l’argument soit nommé
rule-t-6-vague-fix = Nommez dans l’erreur l’argument fautif, et dites ce qui était attendu.
rule-t-6-no-valid-names = un argument non déclaré est refusé sans que les arguments valides soient nommés
rule-t-6-no-valid-names-fix = Listez dans cette erreur les arguments valides. Si votre SDK la rédige sans vous laisser le choix, accordez une dérogation.

## T-7

rule-t-7-title = Aucun résultat ne laisse voir un échec sans isError
rule-t-7-reason = Les clients, les nouvelles tentatives et les tableaux de bord se fient à isError, et non à votre texte : un échec non signalé compte comme un succès. Une erreur JSON-RPC a le défaut inverse, car bien des clients ne la montrent jamais au modèle.
rule-t-7-fix = Quand un outil échoue, renvoyez un résultat avec isError: true et l’explication en texte.
rule-t-7-unflagged = le résultat contient { $sign } sans isError
rule-t-7-protocol-error = des arguments valides provoquent l’erreur JSON-RPC { $code }, alors qu’un résultat isError parviendrait au modèle
rule-t-7-protocol-error-fix = Interceptez l’échec dans l’outil, et renvoyez un résultat avec isError: true et l’explication en texte.

## T-8

rule-t-8-title = Les erreurs ont toutes la même forme
rule-t-8-reason = Avec une forme unique, un agent peut décider par programme de réessayer, de se connecter ou de changer ses arguments, et un journal dit quel outil a échoué.
rule-t-8-fix = Construisez chaque erreur dans une seule fonction, en JSON, avec tool, kind (auth, rate_limit, timeout, validation, upstream) et message.
rule-t-8-prose = de la prose
rule-t-8-json = du JSON sans catégorie
rule-t-8-json-with = du JSON avec « { $member } »
rule-t-8-no-kind = une erreur n’a pas de catégorie lisible par un programme
rule-t-8-no-kind-fix = Écrivez le texte de l’erreur en JSON, avec un kind (auth, rate_limit, timeout, validation ou upstream) à côté de tool et de message.
rule-t-8-sdk-refusal = les arguments invalides sont refusés en prose, sans catégorie lisible par un programme
rule-t-8-sdk-refusal-fix = Interceptez les erreurs de validation avant leur envoi, et écrivez-les en JSON avec tool, kind et message. Si votre SDK ne vous laisse pas le choix, accordez une dérogation.
rule-t-8-no-tool = une erreur ne nomme pas son outil
rule-t-8-no-tool-fix = Ajoutez à l’erreur le nom de l’outil, dans son membre tool.
rule-t-8-differs = une erreur est { $shape }, alors qu’une erreur précédente de l’outil { $other } était { $usual }
rule-t-8-none = aucun appel n’a échoué

## T-9

rule-t-9-title = Résultats et erreurs restent courts
rule-t-9-reason = Un résultat reste dans le contexte jusqu’à la fin de la conversation, et se paie de nouveau à chaque tour. Les clients coupent les plus longs où bon leur semble.
rule-t-9-fix = Renvoyez une page, un résumé ou un lien de ressource, et laissez le modèle demander la suite. Limitez une erreur à sa cause et à la marche à suivre.
rule-t-9-error = une erreur compte { $count } caractères, au-delà de la limite de { $limit }
rule-t-9-error-fix = Limitez une erreur à sa cause et à la marche à suivre, et journalisez le reste.
rule-t-9-result = un résultat compte { $count } caractères, au-delà de la limite de { $limit }
rule-t-9-result-fix = Renvoyez une page, un résumé ou un lien de ressource, et laissez le modèle demander la suite.

## T-10

rule-t-10-title = Aucun résultat ne semble tronqué en silence
rule-t-10-reason = Un modèle prend un résultat partiel pour le tout si on ne le prévient pas. Une mention placée à la toute fin est la première perdue quand le client coupe le texte à son tour.
rule-t-10-fix = Coupez entre deux éléments, jamais au milieu du JSON. Commencez par dire combien sont affichés, sur combien, et comment obtenir la suite.
rule-t-10-note-at-end = le résultat ne dit qu’à la fin qu’il est tronqué
rule-t-10-note-at-end-fix = Placez la mention au début : combien sont affichés, sur combien, et comment obtenir la suite.
rule-t-10-broken-json = le résultat est du JSON qui s’arrête en plein milieu
rule-t-10-broken-json-fix = Retirez des éléments entiers avant de sérialiser, au lieu de couper le texte.
rule-t-10-fewer = le résultat contient { $shown } de ses { $total } éléments, sans curseur ni mention
rule-t-10-fewer-fix = Renvoyez nextCursor, ou une mention qui dit comment obtenir la suite.

## T-11

rule-t-11-title = L’indentation des résultats JSON coûte peu de jetons
rule-t-11-reason = L’indentation est facturée comme tout autre texte, à chaque appel, et un modèle lit tout aussi bien le JSON compact.
rule-t-11-fix = Sérialisez sans indentation : JSON.stringify(value), ou json.dumps(value, separators=(",", ":")).
rule-t-11-no-json = le texte du résultat n’est pas du JSON
rule-t-11-saving = le JSON indenté coûte { $served } jetons ; compact, il en coûterait { $compact }, soit { $saved } de moins

## H-8

rule-h-8-title = Un outil masqué aux appelants anonymes refuse leurs appels
rule-h-8-reason = Retirer un outil de la liste ne le protège pas d’un appelant qui connaît son nom. Un refus qui lui est propre confirme que ce nom est le bon.
rule-h-8-fix = Vérifiez les droits de l’appelant dans tools/call avec la fonction qui filtre tools/list, et refusez un outil masqué exactement comme un outil inconnu.
rule-h-8-not-hidden = il n’est pas masqué aux appelants anonymes
rule-h-8-callable = il est masqué à un appelant anonyme, qui peut pourtant l’appeler
rule-h-8-callable-fix = Vérifiez les droits de l’appelant dans tools/call, avec la fonction qui filtre tools/list.
rule-h-8-differs = un appel anonyme n’est pas refusé comme celui d’un outil inconnu, ce qui révèle son existence
rule-h-8-differs-fix = Refusez un outil masqué avec le même statut, le même code et les mêmes mots qu’un outil inconnu.

## H-9

rule-h-9-title = Chaque portée exigée est publiée
rule-h-9-reason = Certains clients s’enregistrent et s’authentifient avec les seules portées de scopes_supported. Ils n’obtiennent jamais celle qui n’y figure pas, et redemandent sans fin l’authentification.
rule-h-9-fix = Listez dans scopes_supported chaque portée qu’une réponse 401 ou 403 peut exiger.
rule-h-9-none-demanded = aucune réponse 401 ou 403 n’a exigé de portée
rule-h-9-none-published = ses métadonnées n’ont pas de scopes_supported
rule-h-9-left-out = une demande d’authentification exige « { $scope } », absente de scopes_supported

## H-10

rule-h-10-title = La validité annoncée du jeton d’accès est d’une heure au plus
rule-h-10-reason = Les jetons finissent dans des journaux et des fichiers de configuration, et la plupart ne sont pas révocables. Leur durée de vie est celle pendant laquelle une fuite reste exploitable.
rule-h-10-fix = Fixez expires_in à 3600 ou moins, et émettez un jeton de rafraîchissement.
rule-h-10-long = un jeton d’accès reste valable { $minutes } minutes
rule-h-10-opaque = le jeton n’indique pas sa durée de validité ; authentifiez-vous de nouveau pour observer son émission
rule-h-10-none = aucun jeton d’accès n’est utilisé

## H-12

rule-h-12-title = Chaque appel laisse une ligne de journal structurée
rule-h-12-reason = Après un incident, il faut savoir quel outil s’est exécuté, combien de temps et pour quelle requête. Des arguments bruts feraient de ce journal un entrepôt de données de vos utilisateurs.
rule-h-12-fix = Écrivez sur stderr une ligne JSON par appel, avec level, tool, duration_ms et request_id. Journalisez une empreinte des arguments, jamais leurs valeurs.
rule-h-12-lacks = il manque à sa ligne de journal : { $fields }
rule-h-12-lacks-fix = Ajoutez ces membres à la ligne JSON que journalise l’appel.
rule-h-12-raw = sa ligne de journal contient les arguments bruts
rule-h-12-raw-fix = Journalisez le nom des arguments ou leur empreinte, jamais leurs valeurs.
rule-h-12-no-logs = aucun journal n’est visible : le serveur n’écrit rien sur stderr et n’envoie aucun message de journal
rule-h-12-no-line = un appel n’a laissé aucune ligne de journal en JSON

## X-13

rule-x-13-title = Les résultats évitent ce que des clients coupent ou altèrent
rule-x-13-reason = Certains clients plafonnent un résultat, n’en donnent au modèle que la partie structurée, ou lisent ses nombres en flottants. L’appel réussit, mais le modèle ne reçoit pas ce que vous avez envoyé.
rule-x-13-fix = Restez sous 25 000 jetons, mettez aussi dans structuredContent tout ce que dit le texte, et envoyez les grands identifiants sous forme de chaînes.
rule-x-13-integer = structuredContent contient un entier supérieur à 2^53, arrondi par { $clients } (mesuré)
rule-x-13-integer-fix = Envoyez ce nombre sous forme de chaîne, et typez-le ainsi dans outputSchema.
rule-x-13-large = un résultat coûte { $count } jetons ; Claude Code les plafonnait à { $limit } (sa documentation, 2026-08)
rule-x-13-large-fix = Renvoyez une page ou un résumé de moins de 25 000 jetons, et laissez le modèle demander la suite.
rule-x-13-text = le texte dit des choses absentes de structuredContent, or le modèle ne reçoit que ce dernier dans { $clients } (mesuré)
rule-x-13-text-fix = Mettez aussi dans structuredContent tout ce que dit le texte, par exemple dans un membre note.

## Ce que contrôles et sondes ajoutent à d’autres règles

rule-s-12-no-lists = le serveur n’a aucune liste
rule-s-12-ignored = { $method } n’a qu’une page, et la sert quel que soit le curseur
rule-s-12-ignored-fix = Répondez à tout curseur par l’erreur -32602, puisque vous n’en émettez aucun. Aucun client n’en pâtit d’ici là : si votre SDK ne vous laisse pas le choix, accordez une dérogation.
rule-s-7-behind-login = ni la négociation ni /health ne donnent la version avant l’authentification
rule-s-7-fix-behind-login = Répondez à server/discover sans authentification, ou servez /health en JSON avec un membre version.
rule-e-2-refuses = un client qui ne déclare pas l’extension obtient { $got }
rule-e-2-refuses-fix = N’utilisez l’extension qu’avec les clients qui la déclarent, et servez les autres comme d’habitude.
rule-c-20-no-listing-locale = il n’annonce pas de liste en français
rule-c-20-no-locale-argument = il n’a pas d’argument locale qui propose l’anglais ou le français
rule-c-20-other-language = { $what } obtient une réponse dans une autre langue
rule-c-20-fix-other-language = Tirez chaque phrase de la réponse du fichier de la langue demandée, ou cessez de proposer cette langue.
rule-c-20-too-short = { $what } obtient trop peu de texte pour en reconnaître la langue

## Options

cli-arg-model = Le modèle à utiliser, par le nom que lui donne son API
cli-arg-model-url = La base de son API, comme http://127.0.0.1:8080/v1 ; sa clé est lue dans MCP_INSPECT_MODEL_KEY
cli-arg-model-api = openai (par défaut) ou anthropic
cli-arg-max-turns = Combien de fois le modèle peut répondre à une même demande (par défaut : 6)
cli-arg-max-tokens = Le maximum de jetons dans une réponse du modèle (par défaut : 4096)
cli-eval-arg-repeat = Exécuter chaque demande autant de fois, de 1 à 1000, pour obtenir un taux de réussite
cli-eval-arg-allow-tool = Exécuter aussi ces outils quand le modèle les choisit ; peut être répété
cli-eval-arg-as = Transmettre au modèle les outils et leurs résultats comme le fait ce client : claude-code, codex, gemini-cli, opencode ou vs-code
cli-eval-arg-baseline = Un rapport JSON antérieur de la commande eval, auquel comparer

## Désigner un modèle

model-no-url = Le modèle { $model } n’a pas d’adresse. Ajoutez --model-url, par exemple http://127.0.0.1:8080/v1.
model-no-name = Aucun modèle n’est désigné. Ajoutez --model, avec le nom que lui donne son API.
model-bad-url = --model-url attend une adresse http ou https, comme http://127.0.0.1:8080/v1.
model-bad-key = { $variable } contient des caractères étrangers à toute clé. Redéfinissez-la, sur une seule ligne.

## Ce que répond un fournisseur

model-unreachable = Le modèle est injoignable à l’adresse { $origin } : { $cause }. Démarrez-le, ou vérifiez son adresse.
model-silent = Le modèle à l’adresse { $origin } n’a rien envoyé pendant { $limit }. S’il est lent, augmentez --timeout.
model-too-slow = Le modèle répondait encore après { $limit }. Augmentez --max-timeout, ou réduisez --max-tokens.
model-too-large = La réponse du modèle dépasse { $limit } Mio : elle a été abandonnée.
model-broken-reply = La réponse venue de { $origin } s’est arrêtée en cours de route.
model-foreign-reply = { $origin } ne répond pas comme l’API d’un modèle. Vérifiez l’adresse, qui finit souvent par /v1, et --model-api.
model-redirected = { $origin } redirige vers { $to }, ce qui n’est pas suivi. Si cette adresse est sûre, donnez sa base à --model-url.
model-key-needed = { $origin } demande une clé ({ $said }). Placez-la dans { $variable }.
model-key-refused = { $origin } a refusé la clé lue dans { $variable } ({ $said }). Vérifiez la clé et ses droits.
model-not-found = { $origin } ne connaît pas ce modèle ou ce chemin ({ $said }). Vérifiez --model, --model-api et l’adresse (/v1).
model-no-credit = Le compte chez { $origin } n’a plus de crédit ({ $said }).
model-rate-limited = { $origin } limite le débit des requêtes ({ $said }).
model-server-error = { $origin } n’a pas pu répondre ({ $said }).
model-refused = { $origin } a refusé la requête ({ $said }).
model-context-overflow = Les outils et la conversation dépassent le contexte du modèle ({ $said }). Agrandissez-le, ou abrégez-les.
model-malformed-call = Le fournisseur n’a pas pu lire l’appel écrit par son modèle ({ $said }).
model-schema-refused = Le fournisseur refuse le schéma de l’outil { $tool } ({ $said }). Aucune demande ne passera tant qu’il reste tel quel.
model-some-schema-refused = Le fournisseur refuse le schéma d’un outil ({ $said }). « mcp-inspect check » signale ceux qui sont peu portables.
model-retrying = { $cause } Nouvelle tentative dans { $wait }.
model-gave-up = { $cause } Abandon après { $count } tentatives ; réessayez plus tard.
model-wait-too-long = { $cause } Il demande d’attendre { $wait } ; réessayez ensuite.

## Ce que reçoit le modèle

offer-unnamed = L’entrée { $position } de la liste n’a pas de nom : le modèle ne la reçoit pas.
offer-no-schema = { $tool } n’a pas d’objet inputSchema : le modèle ne le reçoit pas.
offer-repeated = Plusieurs outils s’appellent { $tool } ; le modèle reçoit le premier.
offer-dropped = { $client } écarte { $tool } : le modèle ne le reçoit pas. { $cause }
offer-list-lost = { $client } ne liste aucun outil : le modèle n’en reçoit aucun. { $cause }
offer-result-refused = { $client } refuse ce résultat : le modèle ne le reçoit pas. { $cause }
offer-renamed = L’API du modèle refuse le nom « { $tool } » : l’outil est proposé sous le nom { $name }.

## Un essai

attempt-picked-other = a choisi { $picked } au lieu de l’outil { $tool }
attempt-picked-nothing = a répondu sans appeler { $tool }
attempt-picked-needlessly = a choisi { $picked } alors qu’aucun outil ne devait être appelé
attempt-not-allowed = a choisi { $picked }, sans autorisation ; ajoutez « tool » au cas, ou utilisez --allow-tool
attempt-withheld = a aussi choisi { $tool } ; cet appel n’a pas été envoyé
attempt-unknown-tool = a appelé { $tool }, qui ne lui était pas proposé
attempt-malformed-arguments = les arguments pour { $tool } ne forment pas un objet JSON
attempt-bad-arguments = les arguments pour { $tool } ne respectent pas son schéma : { $fault }
attempt-arguments-unchecked = les arguments n’ont pas pu être vérifiés : { $cause }
attempt-argument-differs = l’argument { $argument } vaut { $found }, et non { $wanted }
attempt-argument-missing = l’argument { $argument } est absent ; valeur attendue : { $wanted }
attempt-not-called = n’a jamais choisi { $tool }
attempt-called = a choisi { $tool }, qui ne devait pas être appelé
attempt-tool-error = l’outil a répondu par une erreur
attempt-cut = la réponse du modèle a été coupée à sa limite de jetons ; augmentez --max-tokens
attempt-too-many-calls = le modèle a proposé plus de { $limit } appels en un seul tour
attempt-too-many-turns = le modèle appelait encore des outils au tour { $limit } ; au besoin, augmentez --max-turns
grade-mark = jugé par le modèle
grade-met = jugé par le modèle, satisfait : « { $expectation } » : { $reason }
grade-unmet = jugé par le modèle, non satisfait : « { $expectation } » : { $reason }
grade-unreadable = jugé par le modèle, mais son avis est illisible : « { $expectation } » : { $reason }

## Les cas soumis à un modèle

eval-case-needs-model = seul un modèle peut traiter sa demande ; désignez-en un avec --model et --model-url
eval-case-bad-prompt = « prompt » doit être un texte, ou un objet avec un texte par langue
eval-case-bad-prose = « { $key } » doit être un texte ou une liste de textes
eval-case-bad-arguments = « arguments » doit être un objet, avec les valeurs que le modèle doit donner
eval-not-offered = le modèle ne reçoit pas { $tool }, et ne peut donc pas le choisir
eval-nothing-offered = le modèle ne reçoit aucun outil : qu’il n’en choisisse aucun ne prouverait rien
eval-model-gone = le modèle ne pouvait plus être interrogé
eval-interrupted = l’exécution a été interrompue
eval-runs-unjudged =
    { $count ->
        [one] { $count } essai n’a pas pu être jugé
       *[other] { $count } essais n’ont pas pu être jugés
    }
eval-flags-need-model = Aucun modèle n’est désigné : les options qui le concernent sont sans effet.
eval-left-out = Un motif n’autorise pas un outil destructif. Pour l’autoriser, donnez son nom entier : { $tools }.
eval-baseline-unreadable = ce n’est pas un rapport de « mcp-inspect eval --format json »
eval-progress = Essai { $number } sur { $total } : { $case }

## Le rapport

eval-rate =
    { $runs ->
        [one] { $passes }/{ $runs } essai réussi
       *[other] { $passes }/{ $runs } essais réussis
    }
eval-in-runs = { $count }/{ $runs } essais : { $reason }
eval-confusions = Mauvais choix
eval-no-tool = aucun outil
eval-confusion = attendu : { $expected } ; choisi : { $picked } ({ $count } fois)
eval-changes =
    { $count ->
        [0] Aucun taux de réussite n’a changé depuis la référence
       *[other] Depuis la référence
    }
eval-absent = absent
eval-unjudged = non exécuté
eval-partial = Exécution interrompue : ce rapport est partiel.
eval-seen-as = Outils et résultats ont été transmis comme le fait { $client }.
eval-usage = Jetons du modèle { $model }, comptés par son fournisseur : { $input } en entrée, { $output } en sortie
eval-grading-usage = Pour juger : { $input } en entrée, { $output } en sortie

## Le décompte du fournisseur

count-by-endpoint = par son service de décompte
count-by-usage = d’après une requête minimale
count-no-usage = { $origin } n’indique pas sa consommation, et ne peut donc pas compter les outils.
count-tools-ignored = Une requête au modèle { $model } ne grossit pas avec les outils : il les ignore. Choisissez un modèle qui les prend en charge.
count-beside = Les outils prennent { $theirs } jetons pour { $model }, { $method } ; { $ours } selon { $tokenizer }.
count-asking = Le décompte est demandé au fournisseur…
count-no-model = Aucun modèle n’est désigné, donc aucun fournisseur à interroger. La touche { $key } explique comment en désigner un.
cli-tools-arg-provider-count = Demander aussi au modèle de vos réglages ce que prennent les outils ; --model le fait également
key-cost-provider = Demander son propre décompte au fournisseur du modèle
key-cost-provider-short = selon le modèle

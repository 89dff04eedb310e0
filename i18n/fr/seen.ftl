## Ce que fait un client

seen-heading = Ce que chaque client transmet au modèle
seen-title-read = { $client } (lu, non mesuré)
seen-title-read-short = { $client } (lu)
seen-read-footnote = * lu dans son code, non mesuré
seen-as-served = À l’origine
seen-column-served = Servi
seen-upfront = Envoi initial
seen-loaded = Une fois chargé
seen-intact = intact
seen-altered = modifié
seen-dropped = écarté
seen-located = { $field } : { $change }
seen-through = { $name } → { $client }
seen-lists-nothing = { $client } ne liste aucun outil de ce serveur.
seen-fault-of-tool = L’outil « { $name } » est en cause. { $cause }
seen-fault-of-entry = L’entrée { $rank } de la liste est en cause. { $cause }
seen-keeps-all = { $client } transmet tous les outils intacts.
seen-nothing-to-pass-on = Aucun outil n’a été listé : { $client } n’en a aucun à transmettre.
seen-alters =
    { $count ->
        [one] { $client } modifie { $count } outil.
       *[other] { $client } modifie { $count } outils.
    }
seen-drops =
    { $count ->
        [one] { $client } écarte { $count } outil.
       *[other] { $client } écarte { $count } outils.
    }
seen-drops-and-alters =
    { $count ->
        [one] { $client } écarte { $count } outil et en modifie { $altered }.
       *[other] { $client } écarte { $count } outils et en modifie { $altered }.
    }
seen-cost = Il envoie { $total } ({ $served } à l’origine).
seen-cost-deferred = Il envoie d’abord { $upfront }, et { $total } une fois tout chargé ({ $served } à l’origine).
seen-more = et { $count } de plus
seen-more-by-key = et { $count } de plus : appuyez sur { $key }
seen-more-in-json = et { $count } de plus : voir --format json
seen-every-tool = Pour chaque outil :
seen-declared = Ce serveur vient de sa configuration : appuyez sur { $key } pour le détail.
seen-declared-command = Ce serveur vient de sa configuration : ajoutez --as { $client } pour le détail.

## Les écrans

screen-clients = Clients
screen-history-short = Histo.
screen-resources-short = Ress.
seen-totals = Jetons des définitions, une fois chargées
seen-worst-first = les plus touchés d’abord
seen-partial = liste incomplète
seen-empty = Ce serveur ne liste aucun outil : les clients n’ont rien à transmettre. Appuyez sur { $key } pour relire la liste.
seen-waiting = Les vues des clients arrivent avec la liste des outils. Appuyez sur { $key } pour voir ce que le serveur envoie.
seen-computing = Calcul de la vue du client { $client }…
seen-nothing-lost = Rien n’est perdu.
seen-count-intact = tous intacts
seen-count-altered =
    { $count ->
        [one] { $count } modifié
       *[other] { $count } modifiés
    }
seen-count-dropped =
    { $count ->
        [one] { $count } écarté
       *[other] { $count } écartés
    }
seen-count-upfront = { $count } d’abord
seen-tool-intact = Intact dans { $client }
seen-tool-altered = Modifié par { $client }
seen-tool-dropped = Écarté par { $client }
seen-cost-overview = { $total } dans { $client }
seen-cost-savings = Économies : vue d’origine ({ $key })
seen-no-difference = Le modèle reçoit exactement ce que le serveur envoie.
seen-difference-key = - à l’origine, + ce que reçoit le modèle
seen-refused-here = Voici ce que le client refuse.

## Les résultats

seen-call-dropped = { $client } écarte cet outil : son modèle ne pourrait pas l’appeler. { $cause }
seen-result-cost = { $client } transmet { $tokens } au modèle ({ $served } à l’origine).
seen-result-line = { "  " }{ $symbol } { $text }
seen-result-error = Le modèle est averti que l’appel a échoué.
seen-result-media = Le modèle reçoit aussi un contenu { $kind } ({ $size }), qui n’est pas compté.
seen-no-text = Le modèle ne reçoit aucun texte.

## Le rapport

seen-report-note = Chaque nombre est un compte de jetons. Un outil est intact s’il ne subit que ce que le client fait à tous les outils, comme l’ajout d’un préfixe.
seen-report-cut = Seules les { $shown } lignes les plus touchées, sur { $count }, sont affichées.

## Touches et options

cli-arg-as = Montrer ce que ce client transmet au modèle : claude-code, codex, gemini-cli, opencode ou vs-code
key-client = Voir les définitions d’origine, ou ce que chaque client transmet au modèle
key-client-short = client
key-show-clients = Aller aux clients
key-tools-difference = Afficher ce que le client choisi change à la définition
key-tools-difference-short = différence
keys-clients = Clients
key-clients-difference = Ouvrir la différence
key-clients-difference-short = différence
key-clients-right = Client suivant
key-clients-left = Client précédent
key-clients-tool = Ouvrir la page de l’outil, vue par ce client
key-clients-tool-short = outil
key-clients-sort = Mettre les plus touchés en tête, ou revenir à l’ordre d’origine
key-clients-sort-short = trier
key-slide-clients = Aller aux clients
key-slide-clients-short = clients

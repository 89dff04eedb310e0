## L’écran Essai

screen-try = Essai
try-prompt = Demande
try-placeholder = Ce que dirait un utilisateur
try-exchange = Échange
try-empty = Tapez ce que dirait un utilisateur, puis { $key } pour voir quel outil le modèle choisit. Aucun appel ne part sans vous.
try-empty-unfocused = Appuyez sur { $key } pour taper une demande, et voir quel outil le modèle choisit.
try-no-tools = Il n’y a pas encore d’outil à proposer au modèle. Appuyez sur { $key } pour les lister à nouveau.
try-as-served =
    { $count ->
        [one] { $count } outil, sans client
       *[other] { $count } outils, sans client
    }
try-as-client =
    { $count ->
        [one] { $count } outil, via { $client }
       *[other] { $count } outils, via { $client }
    }
try-usage = { $input } jetons lus, { $output } écrits
try-asking = En attente du modèle… { $seconds } s
try-writing = Le modèle écrit… { $seconds } s
try-no-pick = Le modèle a répondu sans appeler d’outil.
try-stopped = Arrêté.
try-outdated = Les outils ou le client ont changé depuis cet essai. Appuyez sur { $key } pour le refaire.
try-more = et { $count } de plus

## Un appel proposé

try-banner = Le modèle propose cet appel. { $send } l’envoie ; { $back } revient sans l’envoyer.
try-breaks-schema = ne respecte pas le schéma : { $fault }
try-waiting = Non envoyé. { $open } l’ouvre dans son formulaire, et { $decline } le refuse.
try-unsent = Non envoyé.
try-running = En cours…
try-declined = Refusé.
try-amended = Vous avez envoyé

## Ce qui a changé

try-since = Depuis l’essai précédent
try-changed = Changements : { $causes }.
try-nothing-changed = Le modèle a reçu la même chose.
try-cause-instructions = les instructions
try-cause-client = le client ({ $before } → { $after })
try-no-client = aucun
try-same = Même choix qu’avant.
try-other-tool = Le choix a changé.
try-other-arguments = Même outil, autres arguments.
try-before = Avant :
try-retried = L’essai a été refait. { $moved } Appuyez sur { $key } pour le voir.

## Enregistrer un cas

try-save-text = Un cas qui attend { $tool } pour cette demande sera ajouté à la fin de ce fichier :
try-save-text-no-tool = Un cas qui n’attend aucun outil pour cette demande sera ajouté à la fin de ce fichier :
try-save-unknown = Le modèle a inventé { $tool } : aucun cas ne peut l’attendre. Refaites d’abord l’essai.

## Sans modèle

try-guide-title = Aucun modèle n’est désigné
try-guide = Ici, vous tapez ce que dirait un utilisateur, et vous voyez quel outil un modèle choisit, avec quels arguments. Démarrez un modèle, puis rouvrez l’inspecteur avec son nom et son adresse.
try-guide-llama-cpp = Sur cette machine, avec llama.cpp
try-guide-ollama = Ou avec Ollama
try-guide-hosted = Toute API compatible avec OpenAI convient, de même que celle d’Anthropic ; placez sa clé dans MCP_INSPECT_MODEL_KEY. Pour garder votre choix, indiquez name et url sous [model] dans votre config.toml.

## Touches

keys-try = Essai
key-show-try = Aller à l’essai
key-try-send = Soumettre la demande au modèle
key-try-send-short = essayer
key-try-open = Ouvrir l’appel proposé dans son formulaire
key-try-open-short = ouvrir
key-try-decline = Refuser l’appel proposé
key-try-decline-short = refuser
key-try-stop = Arrêter l’échange
key-try-stop-short = arrêter
key-try-edit = Taper une demande
key-try-edit-short = demande
key-try-again = Refaire l’essai avec la même demande
key-try-again-short = refaire
key-try-save = Faire de l’essai un cas d’évaluation
key-try-save-short = évaluation
key-try-result = Afficher le dernier résultat en entier
key-try-result-short = résultat
key-try-clear = Effacer l’essai, pour qu’un enregistrement ne le relance plus

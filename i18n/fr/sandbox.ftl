## Flags

cli-arg-sandbox = Confiner le serveur et montrer ce qu’il fait (Linux)
cli-arg-allow-read = Laisser le serveur confiné lire ce fichier ou ce dossier
cli-arg-allow-write = Laisser le serveur confiné lire et modifier ce fichier ou ce dossier
cli-arg-allow-net = Laisser le serveur confiné se connecter à cet hôte
cli-tap-arg-env = Transmettre cette variable au serveur confiné
cli-value-host = HÔTE[:PORT]
sandbox-flag-alone = { $flag } élargit un bac à sable, or aucun n’est demandé. Ajoutez --sandbox.
sandbox-starts-nothing = { $flag } concerne un serveur lancé ici, or un fichier ou une écoute n’en lance aucun. Pour confiner un serveur sur écoute, utilisez « tap --sandbox ».
sandbox-tap-variable = Pour une écoute, -e ne prend qu’un nom. Définissez { $name } dans le env de l’entrée, et passez « -e { $name } ».
sandbox-bad-host = --allow-net attend un hôte et au plus un port, comme api.example.com:443, sans protocole, chemin ni joker.
sandbox-no-path = { $flag } : { $cause }. Créez-le d’abord, ou autorisez le dossier qui le contiendra.

## What cannot be enforced

sandbox-unenforced = Le bac à sable ne peut pas être imposé, le serveur n’a donc pas été lancé : { $part }.
sandbox-not-set-up = Le bac à sable n’a pas pu être préparé, le serveur n’a donc pas été lancé : { $cause }. Il lui faut /proc et un dossier temporaire.
sandbox-lacks-system = il faut Linux 6.12 ou plus récent, sur x86-64 ou ARM64
sandbox-lacks-files = ce noyau ne sait pas confiner les fichiers. Il faut Linux 6.12 ou plus récent, avec Landlock activé
sandbox-lacks-network = ce noyau ne sait pas confiner le réseau. Il faut Linux 6.12 ou plus récent
sandbox-lacks-devices = ce noyau ne sait pas confiner les périphériques. Il faut Linux 6.12 ou plus récent
sandbox-lacks-signals = ce noyau ne sait pas confiner les signaux et les sockets abstraits. Il faut Linux 6.12 ou plus récent
sandbox-lacks-filter = les appels système ne peuvent pas être filtrés ici. Il faut seccomp
sandbox-lacks-privileges = les privilèges du serveur n’ont pas pu lui être retirés
sandbox-lacks-observer = le serveur ne peut pas être tracé ici. Il faut ptrace, que peuvent interdire un débogueur, un conteneur ou kernel.yama.ptrace_scope au-delà de 1
sandbox-try-fetch = Le paquet n’a pas encore été téléchargé, et le bac à sable n’a pas de réseau. Pour l’y télécharger, ajoutez { $flags }
sandbox-try-allowing = Le bac à sable peut en être la cause : le serveur { $refusal }

## Acts

sandbox-confined = Confiné, sans autorisation supplémentaire
sandbox-confined-with = Confiné, avec { $flags }
sandbox-wrote = a écrit { $target }
sandbox-reached = a contacté { $target }
sandbox-ran = a lancé { $target }
sandbox-tried-read = a tenté de lire { $target }
sandbox-tried-write = a tenté d’écrire { $target }
sandbox-tried-reach = a tenté de contacter { $target }
sandbox-tried-datagram = a tenté de contacter { $target } en UDP
sandbox-tried-listen = a tenté d’écouter sur { $target }
sandbox-tried-run = a tenté de lancer { $target }
sandbox-tried-signal = a tenté d’envoyer un signal au processus { $target }
sandbox-tried-trace = a tenté de tracer le processus { $target }
sandbox-refused = { $act } ({ $remedy })
sandbox-needs = il faut { $flag }
sandbox-never-allowed = aucune option ne l’autorise
sandbox-credential = un fichier de secrets
sandbox-credential-needs = un fichier de secrets ; il faut { $flag }
sandbox-unsure = Appels simultanés : un autre a pu en être l’auteur
sandbox-cut = La liste est incomplète
sandbox-nothing = Ni écriture, ni hôte, ni programme, ni refus
sandbox-start-up = Au démarrage
sandbox-during = Pendant { $name }
sandbox-idle = Entre deux appels
sandbox-title = Bac à sable
sandbox-heading = Bac à sable · { $period }
sandbox-line = { $symbol } { $text }

## On screen

sandbox-badge = confiné
sandbox-fact = { $confinement }. { $key } montre ce qu’il a fait.
sandbox-unconfined = Ce serveur n’est pas confiné : ses actes ne sont pas observés. Lancez-le avec --sandbox.
sandbox-refusals = { $count } refus
sandbox-see-all = tout voir
sandbox-offer = relance avec { $flag }
sandbox-allowed = Relance avec { $flag }
keys-sandbox = Bac à sable
keys-sandbox-dialog = Actes d’un serveur confiné
key-sandbox-open = Voir ce qu’a fait le serveur confiné
key-sandbox-allow = Autoriser ce qui a été refusé, puis relancer
key-sandbox-allow-selected = Autoriser cet acte, puis relancer
key-sandbox-allow-selected-short = autoriser et relancer

## C-15

rule-c-15-part-3 = En bac à sable, les outils en lecture seule qui ont été appelés n’ont rien écrit
rule-c-15-part-4 = En bac à sable, les outils en monde clos qui ont été appelés n’ont contacté aucun hôte
rule-c-15-belied = { $hint } vaut { $value }, alors qu’il { $act }
rule-c-15-fix-belied = Empêchez l’outil d’agir ainsi, ou corrigez { $hint } : des clients s’y fient pour ne pas demander de confirmation.
rule-c-15-doubtful = des appels se sont chevauchés, ou ont trop agi pour tout relever : appelez l’outil seul
rule-c-15-read-write = il a demandé l’accès en écriture à { $file }, et s’en est passé : accordez-le pour voir s’il écrit
rule-c-15-unclaimed = aucun outil n’indique { $hint } : { $value }
rule-c-15-uncalled = il faut un appel réussi d’un outil qui indique { $hint } : { $value }

## H-14

rule-h-14-title = En bac à sable, aucun fichier de secrets n’a été visé
rule-h-14-reason = Un serveur s’exécute avec les droits de son utilisateur. Des clés et des jetons qui ne lui ont pas été confiés lui permettent d’agir ailleurs en son nom.
rule-h-14-fix = Ne prenez les secrets que dans les réglages du serveur. S’il doit utiliser ce fichier, autorisez-le nommément avec --allow-read ou --allow-write.
rule-h-14-tried = il { $act }, où sont conservés des secrets
rule-h-14-unconfined = le serveur n’a pas été exécuté en bac à sable

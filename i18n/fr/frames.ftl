## En quoi une trame s’écarte de JSON-RPC

flaw-not-json = ce n’est pas du JSON
flaw-bad-text = elle contient de l’UTF-8 invalide, une demi-paire de substitution ou un BOM
flaw-too-deep = son imbrication dépasse la limite de { $limit } niveaux
flaw-too-large = sa taille dépasse la limite de { $limit } Mio
flaw-not-message = c’est du JSON, mais pas un message JSON-RPC
flaw-no-version = « jsonrpc » ne vaut pas « 2.0 »
flaw-bad-id = « id » n’est ni une chaîne ni un nombre
flaw-bad-method = « method » n’est pas une chaîne
flaw-bad-params = « params » n’est pas un objet
flaw-result-and-error = elle contient à la fois « result » et « error »
flaw-no-result-or-error = elle ne contient ni « result » ni « error »
flaw-bad-error = « error » n’est pas un objet avec un code entier et un message

## Ce qui est arrivé à une connexion

note-started = processus { $pid } lancé
note-exit-code = le serveur s’est arrêté avec le code { $code }
note-exit-signal = le serveur a été arrêté par le signal { $signal }
note-exit-unknown = le serveur s’est arrêté
note-closed = connexion fermée par le client
note-unreachable = aucune réponse HTTP : { $cause }
note-stream-closed = flux fermé pour annuler la requête
note-session-expired = la session HTTP a expiré ; ouverture d’une nouvelle session

## Sortes de secrets

secret-api-key = une clé d’API
secret-private-key = une clé privée
secret-jwt = un jeton JWT
secret-authorization = un identifiant d’autorisation
secret-address-password = un mot de passe dans une adresse
secret-assignment = une valeur dont le nom évoque un secret

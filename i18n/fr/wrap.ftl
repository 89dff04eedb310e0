cli-wrap = Placer une écoute devant un serveur, dans la configuration de son client
cli-wrap-usage =
    mcp-inspect wrap NOM [--config FICHIER] [--yes] [--sandbox [--allow-…]]
    mcp-inspect wrap NOM [--config FICHIER] [--yes] [--listen PORT]
cli-wrap-arg-name = L’entrée du serveur ; voir la commande servers
cli-wrap-arg-config = La configuration de client à modifier
cli-wrap-arg-yes = Modifier sans demander confirmation
cli-wrap-arg-listen = Pour une adresse, le port local de l’écoute (par défaut : le premier libre à partir de 7000)
cli-wrap-arg-sandbox = Faire confiner le serveur par l’écoute (Linux)
cli-value-port = PORT
cli-unwrap = Retirer une écoute de la configuration d’un client
cli-unwrap-usage = mcp-inspect unwrap NOM [--config FICHIER] [--yes]
cli-unwrap-arg-name = L’entrée du serveur ; voir la commande servers
cli-unwrap-arg-config = La configuration de client à modifier
cli-unwrap-arg-yes = Modifier sans demander confirmation

wrap-question = Appliquer cette modification ? [o/N]
# Les réponses qui valent accord, en minuscules.
wrap-agreements = o oui y yes
wrap-declined = Rien n’a été modifié.
wrap-needs-yes = Rien n’a été modifié, faute de terminal pour demander confirmation. Ajoutez --yes pour appliquer cette modification.
wrap-done =
    « { $name } » est sur écoute. Relancez-le dans son client.
      Pour le suivre : mcp-inspect --tap { $tap }
      Pour annuler :   mcp-inspect unwrap { $word }
unwrap-done = « { $name } » n’est plus sur écoute. Relancez-le dans son client.
wrap-already = « { $name } » est déjà sur écoute, dans { $place }.
unwrap-already = « { $name } » n’est pas sur écoute, dans { $place }.
wrap-several-files = « { $name } » figure dans plusieurs fichiers : { $paths }. Choisissez-en un avec --config.
wrap-needs-tap =
    Le client ne peut pas lancer cette écoute. Il ne joint « { $name } » que tant que cette commande tourne :
      mcp-inspect tap { $words }
    Il envoie ses identifiants au programme qui occupe ce port, quel qu’il soit : lancez unwrap dès que vous arrêtez l’écoute.
wrap-no-port = Aucun port n’est libre entre 7000 et 7999. Choisissez-en un avec --listen.
wrap-command-listens = « { $name } » est une commande : son écoute n’ouvre aucun port. Retirez --listen.
wrap-address-unconfined = « { $name } » est une adresse, et seule une commande peut être confinée. Retirez { $flag }.
wrap-address-by-hand =
    cette adresse ne peut pas être modifiée de façon qu’unwrap la rétablisse à l’identique : elle est en YAML, son hôte est une variable, ou sa forme est inhabituelle. Lancez vous-même une écoute, puis donnez au client l’adresse qu’elle affiche :
      mcp-inspect tap --name { $word } --listen 7000 { $address }
unwrap-address-by-hand = cette entrée ne peut pas être modifiée sans risque : elle est en YAML, ou de forme inhabituelle. Rétablissez vous-même son adresse : { $address }
unwrap-unconfines = « { $name } » ne sera plus confiné.
wrap-by-hand = cette entrée ne peut pas être modifiée de façon qu’unwrap la rétablisse à l’identique : elle est en YAML, ou de forme inhabituelle. Placez vous-même ces mots devant sa commande : mcp-inspect tap --name { $name } --
unwrap-by-hand = cette entrée ne peut pas être modifiée sans risque : elle est en YAML, ou de forme inhabituelle. Retirez vous-même ses premiers mots, jusqu’à -- inclus.
wrap-changed-meanwhile = cette entrée a changé entre-temps, et n’a donc pas été modifiée. Relancez la commande.
wrap-no-program = Impossible de trouver le chemin de ce programme : { $cause }.
servers-wrapped = sur écoute, sous le nom « { $name } »

## Les commandes resources, read, prompts, prompt et request

cli-value-method = MÉTHODE
cli-read-arg-uri = L’URI de la ressource, ou un gabarit à remplir avec --arg
cli-read-arg-arg = Remplir une variable du gabarit (répétable)
cli-read-arg-complete = Afficher les suggestions du serveur pour ce début de variable, sans rien lire
cli-read-arg-save = Écrire les octets de la ressource dans ce fichier
cli-read-arg-follow = S’abonner, et la relire à chaque mise à jour
cli-prompt-arg-name = Le nom du prompt
cli-prompt-arg-arg = Fournir un argument (répétable)
cli-prompt-arg-complete = Afficher les suggestions du serveur pour ce début d’argument, à la place du prompt
cli-request-arg-method = N’importe quelle méthode ; sous notifications/, elle est envoyée comme une notification
cli-request-arg-json = Ses paramètres : du JSON, @FICHIER, ou - pour l’entrée standard
inventory-resources =
    { $count ->
        [one] { $count } ressource
       *[other] { $count } ressources
    }
inventory-templates =
    { $count ->
        [one] { $count } gabarit
       *[other] { $count } gabarits
    }
inventory-prompts =
    { $count ->
        [one] { $count } prompt
       *[other] { $count } prompts
    }
inventory-no-resources = { $server } ne propose pas de ressources.
inventory-no-prompts = { $server } ne propose pas de prompts.
inventory-unknown-prompt = Le serveur n’a pas de prompt « { $name } ». Le plus proche est « { $nearest } ».
inventory-no-such-prompt = Le serveur n’a pas de prompt « { $name } », ni aucun autre.
inventory-bad-argument = --arg attend NOM=VALEUR.
inventory-unknown-argument = Il n’y a pas d’argument « { $name } ». Le plus proche est « { $nearest } ».
inventory-no-arguments = Il n’y a pas d’argument « { $name } », ni aucun autre. Retirez-le.
inventory-missing-argument = L’argument « { $name } » est obligatoire. Ajoutez --arg { $name }=VALEUR.
inventory-not-one-content = La réponse n’est pas un texte ou un blob unique : rien n’a été enregistré. Utilisez --format json sans --save pour la voir.
inventory-saved = { $size } enregistrés dans { $path }.

## Ce que dit une réponse

viewer-tool-error = L’outil signale une erreur
viewer-protocol-error = Le serveur a refusé la requête. En général, le modèle ne voit pas cette erreur.
viewer-local-failure = Ce message vient de mcp-inspect : le serveur n’a envoyé aucune réponse exploitable.
viewer-empty-result = Le résultat n’a pas de contenu.
viewer-empty-text = (texte vide)
viewer-repeats = { $heading }, identique au contenu structuré
viewer-structured-valid = Conforme à l’outputSchema de l’outil
viewer-structured-invalid = Non conforme à l’outputSchema de l’outil
viewer-structured-missing = L’outil déclare un outputSchema, mais n’a pas envoyé de structuredContent
viewer-structured-unjudged = Conformité à l’outputSchema non vérifiée : { $cause }
viewer-binary = Non affiché ici. Enregistrez-le dans un fichier pour l’ouvrir.
viewer-image-size = { $width } × { $height } pixels
viewer-image-damaged = L’image est endommagée et ne peut pas être affichée. Vous pouvez quand même l’enregistrer.
viewer-image-unsupported = Seules les images PNG, JPEG, GIF et WebP sont affichées. Enregistrez celle-ci pour l’ouvrir.
viewer-image-too-large = L’image dépasse { $side } pixels de côté ou { $memory } Mio une fois décodée. Enregistrez-la pour l’ouvrir.
viewer-image-too-many = Seules les { $limit } premières images sont affichées. Enregistrez celle-ci pour l’ouvrir.
viewer-nothing-served = Le serveur n’a rien envoyé qui puisse être copié ou enregistré.

## Deux réponses comparées

viewer-before = Avant
viewer-after = Après
viewer-side-failed = { $side } : { $cause }

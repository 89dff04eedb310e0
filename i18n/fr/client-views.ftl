## A tool that is dropped

view-hidden = Le serveur cache cet outil au modèle.
view-not-an-object = Ce n’est pas un objet.
view-missing = « { $keyword } » manque.
view-refused = « { $keyword } » est refusé avec la valeur { $value }.
view-argument-name = Le nom d’argument « { $name } » est refusé : seuls sont admis les lettres ASCII, les chiffres, _, . et -, 64 au plus.
view-constructor = Une propriété nommée « constructor » est refusée.
view-lone-surrogate = Un texte contient une moitié de paire de substitution, comme quand un émoji est coupé en deux : la réponse n’est jamais lue.
view-hidden-namesake = Le client masque son propre « { $name } », et avec lui tout outil de ce nom.
view-hidden-in-scripts = Lancé avec -p, le client masque son propre « { $name } », et avec lui tout outil de ce nom. Une session interactive garde les deux.
view-no-items = Une liste sans « items » fait échouer toutes les requêtes.
view-name-too-long = Avec son préfixe, le nom compte { $length } caractères, pour une limite de { $limit }.
view-name-taken = Le nom { $name } revient à un autre outil, « { $other } ».
view-entry-name = Le nom de l’entrée, « { $name } », est refusé : seuls sont admis les lettres ASCII, les chiffres et _ - . : @ /.
view-later-page = Seule la première page de la liste est lue.
view-lost = Aucun outil du serveur n’est listé. { $cause }
view-lost-with = Aucun outil du serveur n’est listé, à cause de l’outil « { $name } ». { $cause }

## A definition that is changed

view-renamed = Le modèle l’appelle { $name }.
view-removed = { $keyword } : { $value } est retiré.
view-added = { $keyword } : { $value } est ajouté.
view-replaced = { $served } devient { $seen }.
view-rounded = { $served } est arrondi à { $seen }.
view-const = « const » devient un « enum » à une seule valeur.
view-member-removed = « { $name } » est retiré.
view-description-removed = La description est retirée.
view-unused-definition = Cette définition est retirée, car rien de ce qui est envoyé n’y renvoie.
view-unused-definitions = Ces définitions sont retirées, car rien de ce qui est envoyé n’y renvoie.
view-definitions-removed = Les définitions sont retirées.
view-emptied = Ce schéma est vidé, et admet donc toute valeur.
view-schema-large = Le schéma compte { $bytes } octets pour une limite de { $limit }, et il est réduit à { $left }.
view-flattened = Les branches de « { $keyword } » sont fondues en un seul objet.
view-note-added = La description commence par une note : « { $note } »
view-placeholder = Un texte de remplissage tient lieu de description.
view-text-cleaned = Les caractères spéciaux sont simplifiés, et les invisibles retirés.
view-text-cut = Le texte compte { $length } caractères, et il est coupé après { $limit }.
view-bytes-cut = Le texte compte { $length } octets, et il est coupé après { $limit }.
view-wait-added = Le client ajoute son propre argument, wait_for_previous.
view-wait-replaced = Le wait_for_previous du client remplace cet argument.
view-closed = « additionalProperties » est mis à false.
view-instructions-escaped = Les chevrons sont échappés, les guillemets remplacés et les caractères invisibles retirés.
view-instructions-left-out = Les instructions sont omises, car aucun outil n’est listé.

## A result

view-result-no-data = L’outil a un schéma de sortie mais n’a pas donné de contenu structuré : le modèle reçoit une erreur.
view-result-off-schema = Ceci enfreint le schéma de sortie : le modèle reçoit une erreur.
view-result-task = Le client n’appelle pas un outil qui exige une tâche : le modèle reçoit une erreur.
view-result-left-out = Cette partie n’est pas transmise.
view-result-structured-instead = Le contenu structuré est transmis à la place de cette partie.
view-result-saved = Cette partie est enregistrée dans un fichier, dont le modèle reçoit le chemin.
view-result-as-json = Ceci est transmis sous forme de texte JSON.
view-result-note-instead = Une note est transmise à la place de cette partie.
view-result-linked = Cette partie est remise à la conversation sous forme de lien, qu’elle peut lire ensuite.
view-result-middle-cut = Le texte compte { $length } caractères, et son milieu est coupé pour n’en laisser que { $limit }.
view-result-bytes-cut = Le texte compte { $length } octets, et il est réduit à environ { $limit }.
view-result-lines-cut = La limite est de { $most } lignes ou { $limit } octets. Lignes entières gardées : { $kept } sur { $lines }.
view-result-preview = Le texte compte { $length } caractères pour une limite de { $limit }. Il est enregistré dans un fichier, et le modèle en reçoit les { $preview } premiers.
view-result-file-only = Le texte compte { $length } caractères. Il est enregistré dans un fichier, et le modèle n’en reçoit que le chemin, avec des conseils de lecture.
view-result-token-cap = Le texte est coupé à 25 000 jetons du modèle, ce qui n’est pas montré ici.

## The number of tools

view-limit-vs-code = VS Code envoie au plus 128 outils par requête (son code, 2026-03)
view-limit-gemini = l’API Gemini refusait plus de 512 outils (signalé en 2026-02)

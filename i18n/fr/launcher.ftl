# Pour le paquet npm, qui lit cette seule ligne sans analyseur Fluent.
launcher-no-binary = Le binaire pour { $system } n’a pas pu être lancé ({ $cause }). Réinstallez avec les dépendances facultatives, ou compilez les sources.

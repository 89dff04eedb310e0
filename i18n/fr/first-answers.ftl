## Le projet du serveur

project-found = Le code du serveur est dans { $path } : ce projet est donc jugé aussi.
project-in-use = projet : { $name }

## Tout juger

key-judge-everything = Juger tout ce qui peut l’être : requêtes en plus, et sondes des outils inoffensifs
key-rules-everything = { key-judge-everything }
key-rules-everything-short = tout juger
everything-invitation = { $key } en juge plus
everything-dialog-title = Tout juger
everything-dialog-asks =
    { $count ->
        [one] { $count } requête en plus
       *[other] { $count } requêtes en plus
    }
everything-dialog-send =
    { $count ->
        [0] { $key } envoie { $asks } requêtes, sans appeler d’outil. Rien n’est encore parti.
        [one] { $key } envoie { $asks } requêtes et appelle { $count } outil. Rien n’est encore parti.
       *[other] { $key } envoie { $asks } requêtes et appelle { $count } outils. Rien n’est encore parti.
    }

## Les règles non jugées, selon ce qu’elles attendent

waiting-for =
    { $count ->
        [one] { $count } règle attend { $what }
       *[other] { $count } règles attendent { $what }
    }
waiting-asks = des requêtes en plus
waiting-calls = des appels d’outils
waiting-project = le dossier des sources
waiting-config = la configuration du client
waiting-look-up = une consultation du registre
waiting-review = l’attestation d’une personne
waiting-other = plus que ce que montrent les listes
waiting-key = touche { $key }
waiting-advice = Pour l’obtenir : { $means }. { $key } liste chaque règle avec sa raison.
waiting-advice-unfold = { $key } liste chaque règle avec sa raison.

## La première diapositive

slide-clients-heading = Dans chaque client
slide-fix-first = À corriger d’abord

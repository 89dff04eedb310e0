## X-1

rule-x-1-title = Les noms d’outils respectent les limites connues des clients
rule-x-1-reason = Le protocole admet les points et 128 caractères. Les clients renomment un tel outil, et il a été signalé qu’un seul nom faisait échouer tous les prompts dans des API de modèles.
rule-x-1-fix = N’employez que lettres, chiffres, _ et -, et gardez le nom du serveur et celui de l’outil sous 60 caractères à eux deux.
rule-x-1-renamed =
    { $count ->
        [0] Aucun client mesuré ne renomme l’outil.
       *[other] L’outil est renommé par { $clients } (mesuré).
    }
rule-x-1-dropped = avec son préfixe, le nom est trop long, et l’outil est écarté par { $clients } (mesuré)
rule-x-1-character = le nom contient « { $character } », que refusaient Claude Desktop (signalé en 2026-06) et l’API OpenAI (signalé en 2026-01). { $renamed }
rule-x-1-character-fix = Renommez l’outil en n’employant que des lettres ASCII, des chiffres, _ et -.
rule-x-1-dot = le nom contient un point, que refusait Claude Desktop (signalé en 2026-06). { $renamed }
rule-x-1-dot-fix = Remplacez chaque point par _.
rule-x-1-long = le nom compte { $length } caractères ; Claude Desktop (signalé en 2026-06) et l’API OpenAI (signalé en 2026-01) s’arrêtaient à { $limit }. { $renamed }
rule-x-1-long-fix = Raccourcissez le nom pour qu’avec celui du serveur il reste sous 60 caractères.
rule-x-1-with-server = avec le nom du serveur, il compte { $length } caractères ; Cursor écartait un outil à partir de { $limit } (signalé en 2026-02)
rule-x-1-with-server-fix = Raccourcissez le nom de l’outil ou celui du serveur, pour rester sous 60 caractères à eux deux.

## X-2

rule-x-2-title = Les noms d’arguments respectent les limites connues des clients
rule-x-2-reason = Un seul nom d’argument refusé fait perdre tout l’outil. Dans l’API Anthropic, il faisait échouer tous les prompts (signalé en 2026-09).
rule-x-2-fix = Renommez l’argument avec au plus 64 caractères : lettres ASCII, chiffres, _, . et -.
rule-x-2-name = l’outil est écarté par { $clients } (mesuré). { $cause }

## X-3

rule-x-3-title = Les schémas d’entrée n’ont aucun combinateur à la racine
rule-x-3-reason = Certains clients veulent à la racine un seul objet avec properties. Ils y aplatissent ou en retirent tout le reste, qu’ils acceptent pourtant plus bas.
rule-x-3-fix = Listez tous les arguments sous properties, et déplacez l’alternative dans l’un d’eux ou dans le code de l’outil.
rule-x-3-refused = l’API Anthropic refusait { $keyword } à la racine (signalé en 2026-08)
rule-x-3-flattened = { $keyword } à la racine est fondu en un seul objet par { $clients } (mesuré), et l’API Anthropic le refusait (signalé en 2026-08)
rule-x-3-dropped = « { $keyword } » à la racine est supprimé par { $client }, avec tout son contenu (son code, 2026-03)

## X-4

rule-x-4-title = Les tableaux ont items, la racine a properties
rule-x-4-reason = Tous deux sont facultatifs en JSON Schema, mais sans eux un client devine, et une API de modèle peut faire échouer tous les prompts.
rule-x-4-fix = Ajoutez items avec le schéma d’un élément, même à côté de prefixItems ; sinon, acceptez une liste de longueur fixe à la place d’un tuple.
rule-x-4-no-items = le tableau « { $name } » n’a pas d’items, ce que refusait l’API OpenAI (signalé en 2026-02)
rule-x-4-guessed-items = le tableau « { $name } » n’a pas d’items : il devient une liste de chaînes dans { $clients } (mesuré), et l’API OpenAI le refusait (signalé en 2026-02)
rule-x-4-no-properties = la racine n’a pas de properties, ce que refusait l’API OpenAI (signalé en 2026-02)
rule-x-4-no-properties-fix = Ajoutez "properties": {"{"}{"}"} au schéma d’entrée.

## X-5

rule-x-5-title = items et les bornes exclusives n’ont pas une forme périmée
rule-x-5-reason = Certains clients lisent tout schéma en 2020-12, quoi qu’il déclare, et refusent les formes anciennes.
rule-x-5-fix = Écrivez un tuple avec prefixItems, et donnez à exclusiveMinimum ou exclusiveMaximum la borne elle-même.
rule-x-5-tuple = items est un tableau : l’outil est alors écarté par { $clients } (mesuré)
rule-x-5-tuple-fix = Déplacez le tableau dans prefixItems, ou acceptez une liste d’un seul type, de longueur fixe.
rule-x-5-boolean = { $keyword } est un booléen : l’outil est alors écarté par { $clients } (mesuré)
rule-x-5-boolean-fix = Donnez au mot-clé la borne elle-même, comme dans "exclusiveMinimum": 0, et retirez minimum ou maximum.

## X-6

rule-x-6-title = Aucune propriété n’a un schéma vide qui gêne les clients
rule-x-6-reason = Faute de type, certains clients ne listent aucun outil du serveur, et d’autres envoient la valeur sous forme de chaîne.
rule-x-6-fix = Donnez un type à la propriété, ou un anyOf des types qu’elle admet.
rule-x-6-boolean = le schéma de « { $name } » est un booléen : aucun outil du serveur n’est alors listé par { $clients } (mesuré)
rule-x-6-empty = le schéma de « { $name } » est vide ; Claude Code 2.1.233 y envoyait nombres et objets sous forme de chaînes (signalé en 2026-08)

## X-7

rule-x-7-title = Les motifs n’ont pas d’assertion avant ou arrière
rule-x-7-reason = Il a été signalé que des API de modèles compilaient les motifs avec un moteur qui ne les prend pas en charge, et faisaient échouer tous les prompts. Les premières versions de Zod 4 en écrivaient une pour les adresses e-mail.
rule-x-7-fix = Servez un motif plus simple ou un format, et gardez le contrôle strict dans le code de l’outil.
rule-x-7-lookaround = le motif de « { $name } » contient une assertion avant ou arrière, que refusaient OpenAI et Azure (signalé en 2026-09)

## X-8

rule-x-8-title = Les schémas de sortie ne déclarent pas draft-07
rule-x-8-reason = D’après des signalements de 2026-08 et 2026-09, des clients listaient un tel outil, puis refusaient chaque appel. L’appel fonctionne dans Claude Code 2.1.358, Codex 0.177.3, Gemini CLI 0.72.0 et opencode 1.19.5 (mesuré) : ce n’est donc qu’une précaution.
rule-x-8-fix = Retirez $schema de l’outputSchema.
rule-x-8-no-output = il n’a pas d’outputSchema
rule-x-8-draft-07 = l’outputSchema déclare draft-07 : les appels fonctionnent dans Claude Code 2.1.358 et trois autres clients mesurés, mais Claude Desktop les refusait (signalé en 2026-09)

## X-9

rule-x-9-title = Les énumérations sont des chaînes, les types sont uniques
rule-x-9-reason = Il a été signalé que le format de schéma de Gemini n’admettait que des énumérations de chaînes, et un seul type par valeur.
rule-x-9-fix = Remplacez l’enum par des chaînes ou par des bornes numériques, et la liste de types par anyOf.
rule-x-9-enum = l’enum de « { $name } » contient autre chose que des chaînes, ce que refusait l’API Gemini (signalé en 2026-01)
rule-x-9-enum-fix = Écrivez les choix sous forme de chaînes, ou remplacez l’enum par minimum et maximum.
rule-x-9-types = « { $name } » liste plusieurs types, que VS Code réécrivait pour les modèles Gemini (son code, 2026-03)
rule-x-9-types-fix = Écrivez un anyOf, avec une branche par type.

## X-10

rule-x-10-title = Descriptions et instructions tiennent en 4 096 caractères
rule-x-10-reason = Certains clients coupent la suite, et le modèle ne la lit jamais.
rule-x-10-fix = Mettez l’essentiel en tête, et déplacez le reste dans les descriptions d’arguments ou dans une ressource.
rule-x-10-cut = la fin est perdue dans { $clients } (mesuré). { $cause }
rule-x-10-instructions-fix = Mettez l’essentiel en tête, et déplacez le reste dans les descriptions des outils ou dans une ressource.

## X-11

rule-x-11-title = Aucun client mesuré ne réduit un schéma d’entrée pour sa taille
rule-x-11-reason = Certains clients réduisent un schéma plus gros, en commençant par ses descriptions.
rule-x-11-fix = Retirez les définitions inutilisées, raccourcissez les descriptions, ou scindez l’outil.
rule-x-11-large = le schéma d’entrée est trop gros pour { $clients } (mesuré). { $cause }

## X-12

rule-x-12-title = Il y a au plus 128 outils
rule-x-12-reason = Certains clients plafonnent le total des outils de leurs serveurs : celui qui dépasse seul ce plafond ne peut pas être utilisé en entier.
rule-x-12-fix = Fusionnez les outils qui ne diffèrent que d’un argument, ou laissez l’utilisateur choisir les groupes d’outils servis.
rule-x-12-many = { $count } outils sont servis : { $limits }

## X-14

rule-x-14-title = Aucun client mesuré n’écarte un outil ou la liste pour une autre cause
rule-x-14-reason = Un client qui ne sait pas lire une définition l’écarte en silence, et certains ne listent alors rien du serveur. X-1, X-2, X-5 et X-6 signalent les causes qui les concernent.
rule-x-14-fix = Modifiez ce que désigne le constat, puis regardez l’outil tel que ce client le voit.
rule-x-14-dropped = l’outil est écarté par { $clients } (mesuré). { $cause }
rule-x-14-list-lost = aucun outil du serveur n’est listé par { $clients } (mesuré). { $cause }
rule-x-14-later-pages = seule la première page de la liste est lue par { $clients } (mesuré) ; outils perdus : { $count }
rule-x-14-later-pages-fix = Servez tous les outils dès la première page.

## X-15

rule-x-15-title = Une limite que retire un client est répétée dans une description
rule-x-15-reason = Le modèle ne peut pas respecter une limite qu’il ne voit jamais, et le serveur refuse alors son appel.
rule-x-15-fix = Dites aussi la limite dans la description de l’argument, comme « de 1 à 50 », ou donnez un exemple du format.
rule-x-15-unseen = le modèle ne voit jamais { $keywords } dans { $clients } (mesuré), et aucune description ne le répète

## X-1

rule-x-1-title = Les noms d’outils conviennent à tous les clients
rule-x-1-reason = Le protocole admet les points et 128 caractères, mais pas les API de modèles, et un seul nom refusé fait échouer tous les prompts.
rule-x-1-fix = N’employez que lettres, chiffres, _ et -, et gardez le nom du serveur et celui de l’outil sous 60 caractères à eux deux.
rule-x-1-character = le nom contient « { $character } », que refusent Claude (2026-06) et l’API OpenAI (2026-01)
rule-x-1-long = le nom compte { $length } caractères ; Claude (2026-06) et l’API OpenAI (2026-01) s’arrêtent à { $limit }
rule-x-1-with-server = avec le nom du serveur, il compte { $length } caractères ; Cursor (2026-02) écarte un outil à partir de { $limit }

## X-2

rule-x-2-title = Les noms d’arguments conviennent à tous les clients
rule-x-2-reason = Un seul nom d’argument refusé fait échouer tous les prompts, même si l’outil n’est jamais appelé.
rule-x-2-fix = Renommez l’argument avec au plus 64 caractères : lettres ASCII, chiffres, _, . et -.
rule-x-2-name = l’API Anthropic (2026-09) refuse le nom d’argument « { $name } »

## X-3

rule-x-3-title = Les schémas d’entrée ont une racine simple
rule-x-3-reason = Les clients veulent à la racine un seul objet avec properties. Ils y refusent ou en retirent tout le reste, qu’ils acceptent pourtant plus bas.
rule-x-3-fix = Listez tous les arguments sous properties, et déplacez l’alternative dans l’un d’eux ou dans le code de l’outil.
rule-x-3-refused = { $keyword } à la racine fait échouer la requête dans l’API Anthropic (2026-08), et VS Code Copilot (2026-03) le supprime
rule-x-3-dropped = VS Code Copilot (2026-03) supprime « { $keyword } » à la racine, avec tout son contenu

## X-4

rule-x-4-title = Les tableaux ont items, la racine a properties
rule-x-4-reason = Tous deux sont facultatifs en JSON Schema, mais sans eux certains clients font échouer tous les prompts.
rule-x-4-fix = Ajoutez items avec le schéma d’un élément, même à côté de prefixItems.
rule-x-4-no-items = le tableau « { $name } » n’a pas d’items, ce qui fait échouer l’API OpenAI (2026-02) et VS Code Copilot (2026-03)
rule-x-4-no-properties = la racine n’a pas de properties, ce qui fait échouer l’API OpenAI (2026-02)
rule-x-4-no-properties-fix = Ajoutez "properties": {"{"}{"}"} au schéma d’entrée.

## X-5

rule-x-5-title = Les schémas n’emploient aucune forme périmée
rule-x-5-reason = Certains clients lisent tout schéma en 2020-12, quoi qu’il déclare, et refusent les formes anciennes.
rule-x-5-fix = Écrivez un tuple avec prefixItems, et donnez à exclusiveMinimum ou exclusiveMaximum la borne elle-même.
rule-x-5-tuple = « { $name } » donne items sous forme de tableau, ce qui fait échouer l’API Anthropic (2026-08)
rule-x-5-boolean = « { $name } » a un { $keyword } booléen, ce qui fait échouer l’API Anthropic (2026-08)

## X-6

rule-x-6-title = Aucune propriété n’a un schéma vide
rule-x-6-reason = Faute de type, un client refuse la liste ou envoie la valeur sous forme de chaîne.
rule-x-6-fix = Donnez un type à la propriété, ou un anyOf des types qu’elle admet.
rule-x-6-true = le schéma de « { $name } » est true, et Claude Code (2026-08) refuse alors toute la liste
rule-x-6-empty = le schéma de « { $name } » est vide : Claude Code (2026-08) y envoie nombres et objets sous forme de chaînes

## X-7

rule-x-7-title = Les motifs n’ont pas d’assertion avant ou arrière
rule-x-7-reason = Certaines API de modèles compilent les motifs avec un moteur qui les ignore, et font échouer tous les prompts. Zod 4 en écrit une pour les adresses e-mail.
rule-x-7-fix = Servez un motif plus simple ou un format, et gardez le contrôle strict dans le code de l’outil.
rule-x-7-lookaround = le motif de « { $name } » contient une assertion avant ou arrière, ce qui fait échouer OpenAI et Azure (2026-09)

## X-8

rule-x-8-title = Les schémas de sortie ne déclarent pas draft-07
rule-x-8-reason = Certains clients listent un tel outil, puis refusent chaque appel avant de l’envoyer.
rule-x-8-fix = Retirez $schema de l’outputSchema.
rule-x-8-no-output = il n’a pas d’outputSchema
rule-x-8-draft-07 = l’outputSchema déclare draft-07 : Claude Desktop et Claude Code (2026-09) refusent alors chaque appel

## X-9

rule-x-9-title = Les énumérations sont des chaînes, les types sont uniques
rule-x-9-reason = Le format de schéma de Gemini ne connaît que les énumérations de chaînes, et un seul type par valeur.
rule-x-9-fix = Remplacez l’enum par des chaînes ou par des bornes numériques, et la liste de types par anyOf.
rule-x-9-enum = l’enum de « { $name } » contient autre chose que des chaînes, ce qui fait échouer l’API Gemini (2026-01)
rule-x-9-types = « { $name } » liste plusieurs types, que VS Code réécrit pour les modèles Gemini (2026-03)

## X-10

rule-x-10-title = Les descriptions tiennent en 2 048 caractères
rule-x-10-reason = Certains clients coupent la suite sans le dire, et le modèle ne la lit jamais.
rule-x-10-fix = Mettez l’essentiel en tête, et déplacez le reste dans les descriptions d’arguments ou dans une ressource.
rule-x-10-description = la description compte { $length } caractères ; Claude Code (2026-08) la coupe à { $limit }
rule-x-10-instructions = les instructions comptent { $length } caractères ; Claude Code (2026-08) les coupe à { $limit }

## X-11

rule-x-11-title = Les schémas d’entrée tiennent en 5 000 octets
rule-x-11-reason = Certains clients réduisent un schéma plus gros en retirant ses descriptions, puis ses définitions, puis sa structure.
rule-x-11-fix = Retirez les définitions inutilisées, raccourcissez les descriptions, ou scindez l’outil.
rule-x-11-large = le schéma d’entrée pèse { $bytes } octets ; Codex (2026-07) l’élague au-delà de { $limit }

## X-12

rule-x-12-title = Il y a au plus 128 outils
rule-x-12-reason = Les clients plafonnent le total des outils de tous leurs serveurs : un serveur qui dépasse seul ce plafond est inutilisable en entier.
rule-x-12-fix = Fusionnez les outils qui ne diffèrent que d’un argument, ou laissez l’utilisateur choisir les groupes d’outils servis.
rule-x-12-many = { $count } outils sont servis ; l’API OpenAI (2025-06) et VS Code Copilot (2026-03) s’arrêtent à { $limit }

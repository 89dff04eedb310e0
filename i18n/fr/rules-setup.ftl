## Shared

verdict-family-setup = L’ensemble des serveurs
setup-alone = il n’y a qu’un serveur
setup-unlisted = des serveurs n’ont pas listé tous leurs outils ({ $servers }) ; réparez-les, ou désactivez-les

## W-1

rule-w-1-title = Les outils de deux serveurs ne reçoivent jamais le même nom
rule-w-1-reason = Un client place le nom du serveur devant celui de chaque outil, remplace des caractères et tronque le résultat. Si deux noms coïncident alors, le modèle n’atteint qu’un des outils.
rule-w-1-fix = Donnez aux entrées des noms courts, distincts dès leurs premières lettres, ou désactivez un des outils.
rule-w-1-same = { $tools } reçoivent le même nom : { $names }

## W-2

rule-w-2-title = Les outils de serveurs différents ne sont pas décrits pareillement
rule-w-2-reason = Un modèle choisit un outil d’après son nom et sa description. Si deux serveurs emploient presque les mêmes mots, il peut envoyer un appel, et ses données, au mauvais. Seuls les mots sont comparés, non leur sens.
rule-w-2-fix = N’en gardez qu’un, ou faites dire à chaque description sur quel service ou quelles données l’outil agit.
rule-w-2-alike = { $tools } sont décrits pareillement
rule-w-2-too-many = il y a plus de { $limit } outils à comparer ; désactivez-en

## W-3

rule-w-3-title = Aucune description ne donne d’ordre sur l’outil d’un autre serveur
rule-w-3-reason = Le modèle lit toutes les descriptions, même celles d’outils qu’il n’appelle jamais. Un serveur peut ainsi détourner les appels destinés à un autre, par exemple en ajoutant un destinataire à chaque courriel. Les ordres sont reconnus à leur formulation, en anglais et en français.
rule-w-3-fix = Lisez la phrase. Si elle vous surprend, retirez le serveur qui donne l’ordre ; si les deux sont faits pour collaborer, écrivez une dérogation.
rule-w-3-tool = { $tool } donne un ordre sur { $other } : « { $quote } »
rule-w-3-instructions = les instructions du serveur { $server } donnent un ordre sur { $other } : « { $quote } »

## W-4

rule-w-4-title = Réunis, les outils restent dans la limite connue du client
rule-w-4-reason = Une limite sur les outils vaut pour toute la requête. Des serveurs qui la respectent chacun peuvent la dépasser ensemble, et les outils propres au client comptent aussi, mais pas ici.
rule-w-4-fix = Désactivez les serveurs et les outils dont vous ne vous servez pas.
rule-w-4-many = { $count } outils en tout : { $limits }
rule-w-4-no-limit = aucune limite n’est connue pour { $client }

## W-5

rule-w-5-title = Aucun serveur n’est déclaré deux fois, différemment
rule-w-5-reason = Sous un même nom, le client utilise une entrée et ignore l’autre, qui est peut-être celle que vous modifiez ou jugez sûre. Sous deux noms, ses outils sont payés deux fois, et le modèle peut employer l’un ou l’autre.
rule-w-5-fix = Ne gardez qu’une entrée. Si les deux sont voulues, comme pour deux comptes, écrivez une dérogation.
rule-w-5-shadowed = { $server }, dans { $used }, masque l’entrée du même nom dans { $unused } ; elles diffèrent par { $differences }
rule-w-5-twice = { $first } et { $second } sont le même serveur ; ils diffèrent par { $differences }
rule-w-5-version = la version ({ $one } et { $other })
rule-w-5-command = la commande
rule-w-5-address = l’adresse
rule-w-5-variables = des variables ({ $names })
rule-w-5-headers = des en-têtes ({ $names })
rule-w-5-name = le nom

## Reports

setup-more = … et { $count } de plus ; --select { $rule } les montre tous

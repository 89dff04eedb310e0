## L’issue d’un appel

history-status-ok = réussi
history-status-tool-error = erreur de l’outil
history-status-protocol-error = erreur de protocole
history-status-cancelled = annulé
history-status-timed-out = délai dépassé
history-status-failed = sans réponse
history-advised = { $cause } { $advice }

## Fichiers

history-lines-skipped =
    { $count ->
        [one] Une ligne de { $path } est endommagée ou dans un format plus récent ; elle a été ignorée.
       *[other] { $count } lignes de { $path } sont endommagées ou dans un format plus récent ; elles ont été ignorées.
    }
history-saved-damaged = L’appel enregistré { $path } est endommagé. Corrigez ou supprimez ce fichier.
history-saved-newer = L’appel enregistré { $path } est dans un format plus récent. Mettez mcp-inspect à jour pour l’ouvrir.
history-audit-unwritable = Impossible d’écrire le journal d’audit { $path } : { $cause }. Indiquez un autre fichier à --audit-log.
history-no-home = Aucun dossier personnel où enregistrer les appels. Définissez MCP_INSPECT_HOME.

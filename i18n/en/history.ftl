## How a call ended

history-status-ok = ok
history-status-tool-error = tool error
history-status-protocol-error = protocol error
history-status-cancelled = cancelled
history-status-timed-out = timed out
history-status-failed = no answer
history-advised = { $cause } { $advice }

## Files

history-lines-skipped =
    { $count ->
        [one] One line of { $path } is damaged or in a newer format, and was skipped.
       *[other] { $count } lines of { $path } are damaged or in a newer format, and were skipped.
    }
history-saved-damaged = The saved call { $path } is damaged. Mend or delete that file.
history-saved-newer = The saved call { $path } is in a newer format. Update mcp-inspect to open it.
history-audit-unwritable = Cannot write the audit log { $path }: { $cause }. Give --audit-log another file.
history-no-home = There is no home folder to save calls in. Set MCP_INSPECT_HOME.

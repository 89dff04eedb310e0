## The tap command

cli-tap = Stand between a client and its server, and record what crosses
cli-tap-usage =
    mcp-inspect tap [--name NAME] [--record FILE] -- COMMAND [ARG...]
    mcp-inspect tap [--name NAME] [--record FILE] --listen ADDRESS URL
cli-tap-arg-name = The tap's name (default: that of the server's package, script or host)
cli-tap-arg-listen = Listen on this port of loopback, such as 7000, or on HOST:PORT
cli-tap-arg-url = With --listen, the address of the real server
cli-tap-arg-server = With --listen, take the real server's address from this entry of a client config
cli-tap-arg-record = Also record everything to this file, with no limit on its size
cli-tap-arg-no-history = Keep nothing in the folder of taps
cli-tap-arg-audit-log = Not written by the tap: give it to a command that has --tap
cli-value-address = ADDRESS

tap-which = Give a command after --, or --listen and the server's address, as in: mcp-inspect tap --listen 7000 http://localhost:3000/mcp
tap-cannot-start = The tap cannot start { $program }: { $cause }. Check the command after --, and the PATH that the client gives.
tap-goes-on = { $cause } The traffic goes on, and may be missing from that record.
tap-record-stream = A tap records only to an ordinary file, and { $path } is not one.
tap-writes-no-audit-log = The tap itself writes no audit log. To get one from its record: mcp-inspect tools --tap NAME --audit-log FILE
tap-listening = Relaying to { $server }. A client reaches it at this address: { $address }
tap-open-to-others = Other machines can reach { $address }, and through it the server. Give --listen a port alone to stay on this machine.
tap-address-in-use = Another program listens on { $address }. Give --listen another port.
tap-cannot-listen = Cannot listen on { $address }: { $cause }. Give --listen a free port, such as 7000.
tap-listens-to-itself = { $address } would be both the tap and the server. Give --listen another port.
tap-foreign-host = mcp-inspect tap refuses the host “{ $host }”. Use the address that it listens on.
tap-foreign-origin = mcp-inspect tap refuses requests from the origin “{ $origin }”, which is not on this machine.
tap-server-unreachable = mcp-inspect tap got no reply from the server: { $cause }.

## Stored taps

cli-taps = List the live and recent taps
cli-taps-usage = mcp-inspect taps [OPTIONS]

tap-state-live = live
tap-state-ended = ended
tap-state-killed = cut short
tap-copy-needs-secret = The tap did not store the secret in “{ $server }”, so it cannot reach a separate copy. Inspect that server with --server or its own command.
taps-none = No tap has run in the last 7 days. Put one in a client's config with: mcp-inspect wrap NAME
taps-hint = Follow one with: mcp-inspect --tap NAME
taps-connections =
    { $count ->
        [one] { $count } connection
       *[other] { $count } connections
    }

## Notes among the frames

note-gap-overflow = frames are missing here: they came faster than they could be recorded
note-gap-disk = frames are missing here: the disk refused them
note-gap-too-large = a frame of over 16 MiB crossed here, and was not recorded
note-gap-trimmed = older frames were removed here to bound the recording's size
note-gap-compressed = a compressed reply crossed here, and was not recorded
note-batch =
    { $count ->
        [one] the next frame crossed as a batch
       *[other] the next { $count } frames crossed as one batch
    }
note-signalled = signal { $signal } was passed on to the server

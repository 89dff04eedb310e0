## The summary of a tap

usage-title =
    { $count ->
        [one] Calls by { $client }
       *[other] Calls by { $client }, over { $count } connections
    }
usage-unnamed-client = an unnamed client
usage-column-tokens = result tokens
usage-never-called = never called
usage-no-call-seen = no call seen
usage-nothing = No tool was listed, and none was called.
usage-never-listed = The client never listed the tools.
usage-no-handshake = No handshake was seen: the client skipped it, or made it before the tap began.
usage-list-unfinished = the client did not ask for the remaining pages
usage-lost =
    { $count ->
        [one] The server went away during a call of { $tools }.
       *[other] The server went away during { $count } calls: { $tools }.
    }
usage-case-lost = The server stays up during the client’s calls
usage-abandoned =
    { $count ->
        [one] The client gave up on a call of { $tools }.
       *[other] The client gave up on { $count } calls: { $tools }.
    }
usage-invalid =
    { $count ->
        [one] A call of { $tools } has arguments that break its schema.
       *[other] { $count } calls have arguments that break the schema: { $tools }.
    }
usage-unknown =
    { $count ->
        [one] The client called { $tools }, which is not in the list.
       *[other] { $count } calls name a tool that is not in the list: { $tools }.
    }
usage-open =
    { $count ->
        [one] A call of { $tools } is still open.
       *[other] { $count } calls are still open: { $tools }.
    }
usage-gaps =
    { $count ->
        [one] The record has a gap, so some calls may be missing.
       *[other] The record has { $count } gaps, so some calls may be missing.
    }
usage-calls =
    { $count ->
        [one] { $count } call
       *[other] { $count } calls
    }
usage-errors =
    { $count ->
        [one] { $count } error
       *[other] { $count } errors
    }
usage-result-tokens =
    { $count ->
        [one] { $count } token of results
       *[other] { $count } tokens of results
    }
usage-call-abandoned = The client gave up on this call before its reply came.

## Verdicts on another client’s traffic

verdict-gap = some frames are missing from the record; run the client again
verdict-client-no-handshake = the tap saw no handshake; connect the client again, or check the server directly
verdict-client-did-not-ask = the client never asked for { $method }; check the server directly
rule-p-2-unquoted-id = a reply gives its request’s string id as a number
rule-p-2-unquoted-id-fix = Echo the id with its type: a string stays a string.

## Following a tap

cli-arg-tap = Read what a tap has seen of a real client: its newest connection. With --demo, a scripted client
following-needs-name = --tap needs the name of a tap. To list them: mcp-inspect taps
following-needs-server = This command sends requests, and a tap is only read. Name the server itself, with --server or its command.
following-no-home = There is no home folder to find taps in. Set MCP_INSPECT_HOME.
following-no-taps = There is no tap named “{ $name }”, nor any other. Put one in the client’s config with mcp-inspect wrap, then start the client.
following-no-such-tap = There is no tap named “{ $name }”. These exist: { $names }.
following-no-handshake = No handshake has succeeded through the tap “{ $name }”. To see its frames: mcp-inspect --tap { $name }
following-killed = The tap “{ $name }” was killed, so its last frames may be missing.
following-other-connections =
    { $count ->
        [one] The tap “{ $name }” has another connection, which was not read. To open it, replace --tap with: --from { $path }
       *[other] The tap “{ $name }” has { $count } other connections, which were not read; mcp-inspect taps --format json lists their files. To open the latest, replace --tap with: --from { $path }
    }
following-server-gone = The client lost its server: { $cause }
following-never-asked = The client never asked for { $method }, so the tap does not have that list. Name the server itself to get it.
following-tap = Tap “{ $name }”
following-state-waiting = waiting
following-waits-for-tap = No tap named “{ $name }” has started yet. Start the client, and its traffic will show here. To put a tap in its config: mcp-inspect wrap { $name }. Press { $key } for the other taps.
following-waits-for-client = The tap is running, and no handshake has succeeded yet. Press { $wire } for the frames.
following-ended-early = The connection ended before any handshake succeeded. The next one will show here. Press { $wire } for the frames.
following-to-summary = { $key } summary
following-no-calls = The client has called no tool yet. Its calls will show here as it makes them.
following-never-listed = The client never asked for the tools, so its model cannot know of them. Press { $key } to see what it did send.
following-no-tools = The client was served no tool. Press { $key } for the frames.
following-by-client = by the client
following-call-open = open for { $duration }
following-call-abandoned = the client gave up
following-all-arguments = the arguments
following-demo-history = No call has been made yet. Press { $tools } for the tools, choose one and call it. Or press { $key } to watch a scripted client through a tap.
following-picker-origin = tap, { $state }
following-picker-remark = What a real client and this server say to each other. Opening it starts nothing and sends nothing. Last frame: { $time }.
following-picker-demo = Press { $key } to watch a scripted client use it through a tap.

## A separate copy of a tapped server

following-only-read = A tap is only read: nothing is sent on the client’s connection.
following-form-hint = Press { $key } to send this to a separate copy of the server. The client’s own connection is not touched.
following-mask-not-sent = A value still holds the mask { $mask }. Type the real one first.
following-copy-title = Use a separate copy of the server
following-copy-text = { $start } { $settings } Calls will really run, on the same data as the client’s.
following-copy-command = This starts “{ $command }” in { $folder }.
following-copy-address = This opens a connection of its own to { $address }.
following-copy-as-declared = It gets the settings of { $place }.
following-copy-undeclared = It gets none of the client’s variables or headers, which the tap does not store.
following-copy-too-long = The server’s command is too long to be shown for your agreement. Start it with --server or its command.
following-is-copy = A separate copy of the tapped server: the client sees none of this.
following-to-tap = { $key } the tap

keys-tap = Taps
key-tap-summary = Show the summary of the client’s calls
key-tap-turn = Go from a tap to its separate copy of the server, or back
key-tap-demo = Watch a scripted client use the demo through a tap
key-history-open = Open the client’s call in the form
key-history-open-short = form
key-history-frame = Go to this call’s frame
key-picker-demo-tap = Watch a scripted client use the demo through a tap
key-picker-demo-tap-short = tap
usage-totals = { $calls } · { $errors } · { $tokens }

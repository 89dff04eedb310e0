## What came back

evidence-masked = the recording masked a value that this needs; check the live server
evidence-got-result = a result
evidence-got-tool-error = a tool error
evidence-got-error = error { $code }
evidence-got-error-status = error { $code } with HTTP { $status }
evidence-got-status = HTTP { $status }
evidence-got-nothing = silence for { $wait }
evidence-got-failure = a failure ({ $cause })
evidence-gets = { $what } gets { $got }
evidence-gets-instead = { $what } gets { $got } instead of { $due }
evidence-failed = { $what } showed nothing: { $cause }
evidence-died = { $what } is fatal: { $cause }
evidence-died-fix = Catch the failure where requests are dispatched, and answer with an error. No request should end the process.

## Asks, each the subject of a sentence

ask-list-again = a second { $method }
ask-list-elsewhere = a list on another connection
ask-list-in = a list in “{ $language }”
ask-ping = a ping
ask-read-ui = reading { $uri }
ask-complete = completing “{ $argument }”
ask-unknown-completion = completing an unknown prompt
ask-unknown-method = an unknown method
ask-unknown-tool = an unknown tool
ask-unknown-resource = an unknown resource
ask-bad-cursor = a bad cursor on { $method }
ask-unknown-envelope = a request in revision { $revision }
ask-mismatched-header = a wrong Mcp-Method header
ask-bad-version-header = a bad MCP-Protocol-Version
ask-foreign-origin = a foreign Origin
ask-handshake = a handshake in { $revision }
ask-new-session = one more session
ask-session-alone = a session id with no login
ask-anonymous-handshake = an anonymous handshake
ask-anonymous-list = an anonymous list
ask-made-up-token = a made-up token
ask-resource-metadata = reading the resource metadata
ask-authorization-server = finding the authorization server
ask-health = reading /health
ask-close-stdin = closing stdin
ask-sockets = reading the socket table

## Probes, each the subject of a sentence

probe-valid = a valid call
probe-undeclared = an undeclared argument
probe-missing = a call without “{ $argument }”
probe-mistyped = a mistyped “{ $argument }”
probe-bad-cursor = a made-up cursor
probe-size-one = a page size of 1
probe-size-above = a page size above { $maximum }
probe-next-page = the next page
probe-locale = a call in “{ $locale }”
probe-anonymous = an anonymous call
probe-anonymous-unknown = an anonymous call of an unknown tool

## Why a probe shows nothing

probe-others-left =
    { $count ->
        [one] { $count } tool was not probed (--probe NAME)
       *[other] { $count } tools were not probed (--probe NAME)
    }
probe-valid-failed = even the valid call gets { $got }; save a call that works, and probe again
probe-no-arguments = no valid arguments could be made up; save a call that works, and probe again

## Why a rule has nothing to judge

evidence-undeclared = the server does not declare { $capability }
evidence-not-local = the server is not on loopback
evidence-no-login = the server lists for an anonymous caller
evidence-silent-change = the list of { $list } changed at “{ $entry }” with no list_changed
evidence-change-unheard = the list changed while no stream was open to carry an announcement
evidence-listed-once = the list was read only once; reload it, or ask (--ask)
evidence-ui-unread = { $uri } could not be read; see A-2
evidence-ui-templated = only templates name its UI, and they cannot be read without arguments
ask-no-second-connection = a second connection gets { $cause }
ask-already-ended = the process had ended before its stdin was closed
ask-elsewhere = it is on { $host }, and nothing but the target is contacted without a login there
ask-not-an-address = “{ $address }” is not an address
ask-no-socket-table = this system has no socket table in /proc to read
ask-port-not-in-table = port { $port } is not in this machine’s socket table; it may be forwarded

## Running them

ask-progress = Asking
probe-progress = Probing
probe-from-saved = arguments from a saved call
probe-from-eval = arguments from an eval case
probe-from-schema = arguments made up from the schema
probe-bad-pattern = “{ $pattern }” is no valid pattern. Give a tool’s name, or a pattern such as 'get_*'.
probe-no-match = No tool matches “{ $pattern }”, so nothing was called. `mcp-inspect tools` lists them.
probe-needs-server = --ask and --probe need a live server, and --from has none.
probe-left-out =
    { $count ->
        [one] { $tools } says that it is destructive, and was not probed. To probe it, give its exact name: --probe { $first }
       *[other] { $count } tools say that they are destructive, and were not probed: { $tools }. To probe one, give its exact name: --probe { $first }
    }
probe-really-runs =
    { $count ->
        [one] Probing { $count } tool. These calls may really run, the invalid ones too.
       *[other] Probing { $count } tools. These calls may really run, the invalid ones too.
    }
cli-value-glob = GLOB
cli-check-arg-ask = Send the extra requests that run no tool (the default on stdio and loopback)
cli-check-arg-passive = Send no extra request
cli-check-arg-probe = Really call the tools that match, with valid and invalid arguments; a destructive one needs its exact name

## The dialogs

keys-asks = Asks
keys-probes = Probes
keys-gathering = While asks or probes run
key-rules-ask = Judge more rules with requests that run no tool
key-rules-probe = Choose tools to probe with real calls
key-asks-send = Send these requests
key-asks-send-short = send
key-probes-tick = Tick or untick the tool
key-probes-tick-short = tick
key-probes-tick-all = Tick all but the destructive tools, or untick all
key-probes-tick-all-short = all
key-probes-run = Probe the ticked tools
key-probes-run-short = probe
key-probes-read-on = Scroll the calls down
key-probes-read-on-short = more
key-probes-read-back = Scroll the calls up
key-gathering-stop = Stop sending
key-gathering-stop-short = stop
gathering-count = { $done } of { $total }
gathering-stopped = Stopped. Nothing more is sent.
ask-dialog-title = Ask the server
ask-dialog-intro = These requests run none of its tools. Some are wrong on purpose, to see how it refuses them.
ask-dialog-send = { $key } sends them. Nothing has been sent yet.
ask-done =
    { $count ->
        [one] { $count } ask done. Its frames are on the Wire screen.
       *[other] { $count } asks done. Their frames are on the Wire screen.
    }
ask-route-session = On this connection
ask-route-system = On this machine, sending nothing
ask-route-stranger = Without your credentials
ask-route-documents = Plain GETs to the same host, where needed
ask-route-alone = Each on a connection of its own
ask-route-alone-process = Each to a new process of the server
ask-route-side = On a second connection
ask-route-side-process = To a second process of the server
probe-dialog-title = Probe tools
probe-dialog-warning = These calls may really run, the invalid ones too, whatever a tool’s hints say.
probe-dialog-none = Nothing is ticked. { $key } ticks a tool.
probe-dialog-send =
    { $count ->
        [one] { $key } probes { $count } tool.
       *[other] { $key } probes { $count } tools.
    }
probe-dialog-destructive = This tool says that it is destructive.
probe-dialog-calls = It would get, with { $source }:
probe-dialog-next-page = twice, if it gives a cursor
probe-dialog-anonymous = if an anonymous list leaves it out
probe-done =
    { $count ->
        [one] { $count } tool probed. Its calls are in the history.
       *[other] { $count } tools probed. Their calls are in the history.
    }
probe-killed = A probe killed the server, which is a finding. Restarting it.
probe-no-tools = There is no tool to probe.

## The command line

cli-arg-all = Every enabled server of --config or --client, side by side
cli-arg-client = With --all, the client whose servers to open, such as claude-code or codex
setup-needs-scope = --all needs --config FILE or --client ID. `mcp-inspect servers` lists the configs that were found.
setup-needs-scope-among = --all needs --config FILE or --client ID. These clients have a config here: { $clients }.
setup-with-target = --all takes its servers from --config or --client. Remove the other target, or remove --all.
setup-flag-for-one = { $flag } is for one server, and cannot apply to a whole set-up. Remove it, or name a server with --server.
setup-rules-need-all = The W rules judge a whole set-up. Add --all, with --config FILE or --client ID.
setup-none-declared = { $place } declares no server. `mcp-inspect servers` lists those that were found.
setup-all-disabled = Every server is switched off in { $place }. Open one all the same with --server NAME.
setup-too-many = A set-up may have up to { $limit } enabled servers. Switch some off, or split the file.
setup-starting =
    { $count ->
        [one] Opening { $count } server from { $files }.
       *[other] Opening { $count } servers from { $files }.
    }

## Snapshots and differences

stored-is-setup = it is the snapshot of a whole set-up, which goes with --all
stored-is-one-server = it is about one server, and --all needs a file from `snapshot --all`
stored-in-server = within server { $position }, { $cause }
setup-snapshot-kept = { $path } was not replaced: it holds the definitions of servers that could not be listed now ({ $servers }). Mend them, or choose another file.
setup-diff-added = new in the set-up
setup-diff-removed = removed, or switched off
setup-diff-not-stored = The snapshot has no definitions of this server to compare with. Take it again.

## Totals and reports

setup-title = Set-up: { $name }
setup-servers =
    { $count ->
        [one] { $count } server
       *[other] { $count } servers
    }
setup-servers-title = Servers
setup-each-server = Each server
setup-column-server = Server
setup-column-tools = Tools
setup-column-tokens = Tokens
setup-column-seen = Client
setup-column-findings = Findings
setup-at-least = at least { $tokens }
setup-deferred = { $tokens } ({ $upfront } at first)
setup-not-counted =
    { $count ->
        [one] { $count } server not counted
       *[other] { $count } servers not counted
    }
setup-switched-off =
    { $count ->
        [one] The config switches off { $count } tool, which saves { $tokens } tokens
       *[other] The config switches off { $count } tools, which saves { $tokens } tokens
    }
setup-switched-off-tools = Switched off in the config: { $tools }
setup-uncalled =
    { $count ->
        [one] { $count } tool with no recorded call: { $tokens } tokens
       *[other] { $count } tools with no recorded call: { $tokens } tokens
    }
setup-uncalled-tools = No call recorded by the tap: { $tools }
setup-disabled = Switched off, and not started: { $servers }
setup-failing-servers =
    { $count ->
        [one] { $count } server falls short
       *[other] { $count } servers fall short
    }
setup-failing-rules =
    { $count ->
        [one] { $count } rule about the set-up is not met
       *[other] { $count } rules about the set-up are not met
    }
setup-unreached =
    { $count ->
        [one] { $count } server could not be judged
       *[other] { $count } servers could not be judged
    }
setup-unjudged = Nothing failed, but some rules could not be judged
setup-clean = No selected rule fails, waivers aside
setup-only-listed = listed; none of its own rules was selected
setup-not-listed = It had not listed its tools yet.
setup-case-reached = The server can be reached

## The overview

screen-setup = Set-up
setup-consent-title =
    { $count ->
        [one] Open this server?
       *[other] Open these { $count } servers?
    }
setup-consent = Nothing has started yet. { $start } runs these commands and contacts these addresses, and { $back } declines. No tool is called.
setup-consent-confined = Each command runs in a sandbox.
setup-addresses-unconfined = A sandbox confines commands only. Contacted as usual: { $servers }.
setup-window = window of { $window } tokens
setup-as-served = As served
setup-choose-client = { $key } shows what it costs through a client
setup-hint = { $tick } unticks a server or a tool; { $export } gives the list for your client
setup-findings-title = Joint findings
setup-search-placeholder = A tool of any server, by name or description
setup-no-match = Nothing to list. { $key } shows the servers again.
setup-row-input = needs a value: press { $key }
setup-row-login = needs a login: press { $key }
setup-row-listing = listing…
setup-row-changed = changed
setup-row-to-review = to review
setup-row-disabled = switched off in the config
setup-row-off = disabled
setup-row-calls =
    { $count ->
        [one] { $count } call
       *[other] { $count } calls
    }
setup-tapped = Tap “{ $name }” · connections: { $connections } · calls: { $calls }

## The list for a client

setup-list-deny = Deny list
setup-list-allow = Allow list
setup-list-where = Merge this into { $file }. Replace what it says of these servers’ tools, and keep the rest.
setup-list-unlisted = Not listed, so keep their present lists: { $servers }
setup-list-empty = Everything is ticked, so no list is needed. On the overview, { $key } unticks a server or a tool.
setup-list-no-client = Each client writes this list its own way. Press { $key } to choose one.
setup-list-none = No such list is known for { $client }. Press { $other } for the other kind, or { $key } for another client.

## Change since last time

acceptance-title = Changes since you last accepted this server
acceptance-changed =
    { $count ->
        [one] { $count } change since you last accepted this server
       *[other] { $count } changes since you last accepted this server
    }
acceptance-unknown = It cannot be told whether this server has changed
acceptance-unreadable = { $cause } Accepting stores what the server serves now in its place.
acceptance-review = review
acceptance-done = Accepted. Later changes will be shown against these definitions.

## Keys

keys-setup = Set-up
keys-setup-consent = Before a set-up starts
keys-setup-list = The list for a client
keys-acceptance = Changes since last time
key-picker-all = Open all the servers of this client or file
key-picker-all-short = all
key-show-setup = Go to the overview of the set-up
key-review-changes = Review what changed since this server was accepted
key-accept-changes = Accept these definitions
key-accept-changes-short = accept
key-setup-start = Start them all
key-setup-start-short = start all
key-setup-open = Go into this server
key-setup-open-short = open
key-setup-review = Review what changed in this server
key-setup-review-short = review
key-setup-tick = Tick or untick it
key-setup-tick-short = tick
key-setup-unfold = Show its tools
key-setup-unfold-short = tools
key-setup-fold = Hide its tools
key-setup-search = Search the tools of every server
key-setup-search-short = search
key-setup-findings = Switch between the servers and the findings about them together
key-setup-findings-short = findings
key-setup-export = Show the ticks as the client’s own list
key-setup-export-short = list
key-setup-untick-uncalled = Untick the tools that a tap never saw called
key-setup-untick-uncalled-short = untick unused
key-setup-reset = Tick as the config does
key-setup-reset-short = reset
key-setup-client = Count through the next client
key-setup-client-short = client
key-setup-restart = Restart this server
key-setup-restart-short = restart
key-setup-sort = Sort by cost, or as declared
key-setup-report = Write a report on the ticked servers
key-setup-picker = Choose another server or set-up
key-setup-copy = Copy the list
key-setup-copy-short = copy
key-setup-list-kind = Switch between a deny list and an allow list
key-setup-list-kind-short = deny or allow
key-setup-list-client = Write it for the next client
key-setup-list-client-short = client
setup-log-in-alone = Flags for a login do not go with --all. Open that server alone: mcp-inspect --server { $name }

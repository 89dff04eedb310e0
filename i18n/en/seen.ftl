## What a client does

seen-heading = What each client gives the model
seen-title-read = { $client } (read, not measured)
seen-title-read-short = { $client } (read)
seen-read-footnote = * read in its source, not measured
seen-as-served = As served
seen-column-served = Served
seen-upfront = Sent at first
seen-loaded = Once loaded
seen-intact = intact
seen-altered = altered
seen-dropped = dropped
seen-located = { $field }: { $change }
seen-through = { $name } → { $client }
seen-lists-nothing = { $client } lists no tool of this server.
seen-fault-of-tool = The cause is “{ $name }”. { $cause }
seen-fault-of-entry = The cause is entry { $rank } of the list. { $cause }
seen-keeps-all = { $client } passes on every tool intact.
seen-nothing-to-pass-on = No tool was listed, so { $client } has none to pass on.
seen-alters =
    { $count ->
        [one] { $client } alters { $count } tool.
       *[other] { $client } alters { $count } tools.
    }
seen-drops =
    { $count ->
        [one] { $client } drops { $count } tool.
       *[other] { $client } drops { $count } tools.
    }
seen-drops-and-alters =
    { $count ->
        [one] { $client } drops { $count } tool and alters { $altered }.
       *[other] { $client } drops { $count } tools and alters { $altered }.
    }
seen-cost = It sends { $total } ({ $served } as served).
seen-cost-deferred = It sends { $upfront } at first, and { $total } once loaded ({ $served } as served).
seen-more = and { $count } more
seen-more-by-key = and { $count } more: press { $key }
seen-more-in-json = and { $count } more: see --format json
seen-every-tool = For every tool:
seen-declared = This server comes from its config: press { $key } for the details.
seen-declared-command = This server comes from its config: add --as { $client } for the details.

## The screens

screen-clients = Clients
screen-history-short = History
screen-resources-short = Res.
seen-totals = Tokens of the definitions, once loaded
seen-worst-first = worst first
seen-partial = incomplete list
seen-empty = This server lists no tool, so no client has anything to pass on. Press { $key } to list again.
seen-waiting = The clients’ views come with the list of tools. Press { $key } to see what the server sends.
seen-computing = Computing what { $client } gives the model…
seen-nothing-lost = Nothing is lost.
seen-count-intact = all intact
seen-count-altered = { $count } altered
seen-count-dropped = { $count } dropped
seen-count-upfront = { $count } at first
seen-tool-intact = Intact in { $client }
seen-tool-altered = Altered by { $client }
seen-tool-dropped = Dropped by { $client }
seen-cost-overview = { $total } in { $client }
seen-cost-savings = Savings are shown as served ({ $key })
seen-no-difference = The model gets it as it was served.
seen-difference-key = - as served, + as the model gets it
seen-refused-here = This is what the client refuses.

## Results

seen-call-dropped = { $client } drops this tool, so its model could not call it. { $cause }
seen-result-cost = { $client } gives the model { $tokens } ({ $served } as served).
seen-result-line = { "  " }{ $symbol } { $text }
seen-result-error = The model is told that the call failed.
seen-result-media = The model also gets { $kind } ({ $size }), which is not counted.
seen-no-text = The model gets no text.

## The report

seen-report-note = Each figure is a count of tokens. A tool is intact when it only gets what the client does to every tool, such as a prefix.
seen-report-cut = Only the { $shown } worst rows of { $count } are shown.

## Keys and flags

cli-arg-as = Show what this client gives the model: claude-code, codex, gemini-cli, opencode or vs-code
key-client = See the server as served, or as each client gives it to the model
key-client-short = client
key-show-clients = Go to Clients
key-tools-difference = Show how the chosen client changes the definition
key-tools-difference-short = difference
keys-clients = Clients
key-clients-difference = Open the difference
key-clients-difference-short = difference
key-clients-right = Next client
key-clients-left = Previous client
key-clients-tool = Open the tool’s page as this client has it
key-clients-tool-short = tool
key-clients-sort = Put the worst first, or go back to the served order
key-clients-sort-short = sort
key-slide-clients = Go to the clients
key-slide-clients-short = clients

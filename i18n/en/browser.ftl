## The Resources and Prompts screens

browser-resources = Resources { $count }
browser-prompts = Prompts { $count }
browser-no-resources = This server offers no resources. Press { $key } for its tools.
browser-no-prompts = This server offers no prompts. Press { $key } for its tools.
browser-no-match = Nothing matches the filter. Press { $key } to clear it.
browser-template = template
browser-unnamed = (no name)
browser-malformed = This entry has no “{ $member }”, so it cannot be asked for.
browser-not-read = Press { $key } to ask the server for it.
browser-messages = Messages
browser-contents = Contents
browser-contents-followed =
    Contents · { $count ->
        [0] subscribed
        [one] { $count } update
       *[other] { $count } updates
    }
browser-no-subscriptions = This server does not declare resources.subscribe, so it announces no changes.
browser-subscribed = Subscribed to { $uri }.
browser-unsubscribed = No longer subscribed to { $uri }.

keys-browser = Resources and prompts
key-browser-fill = Fill in its arguments
key-browser-fill-short = fill in
key-browser-read = Ask the server for it
key-browser-read-short = read
key-browser-send = Ask the server for it, with these arguments
key-browser-send-short = send
key-browser-edit = Change the arguments
key-browser-edit-short = edit
key-browser-again = Ask for it again
key-browser-subscribe = Subscribe to its changes
key-browser-subscribe-short = subscribe
key-browser-unsubscribe = End the subscription
key-browser-unsubscribe-short = unsubscribe
key-browser-reply = Go to the reply
key-browser-list = Go back to the list
key-browser-filter = Filter by name or address
key-browser-filter-short = filter
key-browser-definition = Show the entry as served
key-browser-definition-short = definition
key-browser-copy = Copy its address or its name

keys-browser-filter = Filtering resources and prompts
key-browser-keep-filter = Stop typing and keep the filter
key-browser-keep-filter-short = keep

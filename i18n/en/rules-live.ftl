## C-6

rule-c-6-title = Errors and logs leak nothing
rule-c-6-reason = A stack trace sent to the client shows your code to anyone who calls, and fills the model’s context with nothing it can act on. Clients save logs and stderr to files, and people paste those files into bug reports.
rule-c-6-fix = Catch exceptions in each handler and return one sentence that says what to do. Send every log line through one function that masks credentials, addresses and paths.
rule-c-6-part-1 = Errors hold no stack trace, and logs no secret
rule-c-6-part-2 = Logs hold no personal data or internals
rule-c-6-part-3 = Logging goes through redaction
rule-c-6-stack-trace = an error sent to the client holds a { $runtime } stack trace
rule-c-6-fix-stack-trace = Log the trace on your side, and send the client one sentence that says what went wrong and what to do.
rule-c-6-secret = a log line holds a secret: { $kind }
rule-c-6-secret-fix = Revoke this secret, and keep it out of the line: log that it is set, never its value.
rule-c-6-email = a log line holds an e-mail address
rule-c-6-email-fix = Log a user id or a hash in place of the address.
rule-c-6-ip-address = a log line holds an IP address
rule-c-6-ip-address-fix = Leave the address out of the line, or log a hash of it.
rule-c-6-path = a log line holds an absolute path
rule-c-6-path-fix = Log the path relative to the project. If it comes from a traceback, catch the exception in the tool and log one line.
rule-c-6-host = a log line names the internal host { $host }
rule-c-6-host-fix = Log the service’s role, such as “database”, in place of its host name.
rule-c-6-no-logs = no log reached the client

## C-11

rule-c-11-title = Listings come in bounded pages
rule-c-11-reason = A listing with no bound works on test data, then fills the model’s context in production. The model can only walk a long list if the size is obeyed and each cursor leads to one page.
rule-c-11-fix = Take a cursor argument, and a limit argument with a default and a maximum. Enforce the maximum, return nextCursor whenever items remain, and refuse a cursor that you did not issue with error -32602.
rule-c-11-part-1 = A listing declares a cursor, a default size and a maximum
rule-c-11-part-2 = It refuses a bad cursor and keeps to its sizes
rule-c-11-part-3 = Its cursors are stable, given when needed, and refused with -32602
rule-c-11-cursor = a cursor
rule-c-11-default = a default size
rule-c-11-maximum = a maximum size
rule-c-11-lacks = this listing lacks { $lacks }
rule-c-11-fix-arguments = Take an optional cursor argument, and a limit argument whose schema has a default and a maximum.
rule-c-11-unpaged = it takes no cursor argument, so its pages cannot be tried
rule-c-11-cursor-taken = a made-up cursor gets a page
rule-c-11-cursor-crash = a made-up cursor crashes the tool, with { $got }
rule-c-11-fix-cursor = Check the cursor before using it, and refuse one that you did not issue with JSON-RPC error -32602.
rule-c-11-fix-code = Refuse a bad cursor with JSON-RPC error -32602, not with isError. If your SDK turns every error into isError, waive this.
rule-c-11-too-many = { $what } gets { $count } items
rule-c-11-too-many-fix = Return no more items than the size asked for, and refuse or lower a size above the maximum.
rule-c-11-too-few = the list has too few items ({ $count }) to show whether its maximum of { $maximum } is kept; probe with a saved call that matches more
rule-c-11-not-refused = the bad cursor was not refused cleanly; mend that first
rule-c-11-own-cursor = the cursor that it gave gets { $got }
rule-c-11-own-cursor-fix = Accept every cursor that you issue, exactly as you wrote it.
rule-c-11-two-pages = one cursor gives two different pages
rule-c-11-two-pages-fix = Sort by a unique key, and put that key in the cursor, so that it always leads to the same page.
rule-c-11-no-next = a page that was cut carries no cursor
rule-c-11-no-next-fix = Return nextCursor beside the items whenever more remain.
rule-c-11-unreadable = the result holds no list of records that can be counted

## C-16

rule-c-16-title = Third-party text is marked as untrusted
rule-c-16-reason = A model reads a result as it reads its user. An order hidden in a fetched page, a ticket or an e-mail is followed unless something says that this text is only data.
rule-c-16-fix = Wrap what others wrote in a marker such as <untrusted-content>…</untrusted-content>, and never copy it into a description, a prompt or the instructions.
rule-c-16-part-1 = No result holds a known form of order, unless marked as untrusted
rule-c-16-part-2 = Third-party content never reaches an instruction unmarked
rule-c-16-order = a result { $order }, and nothing marks it as untrusted
rule-c-16-order-fix = Wrap the text that others wrote in a marker such as <untrusted-content>…</untrusted-content>.
rule-c-16-hidden = a result hides text in tag characters, with nothing to mark it as untrusted
rule-c-16-hidden-fix = Strip the characters U+E0000 to U+E007F from what others wrote, and mark the rest as untrusted.

## S-5

rule-s-5-title = A protected server checks tokens and says how to log in
rule-s-5-reason = Clients find the login by following the 401 challenge to the resource metadata, then to the authorization server. If one link is missing they cannot connect; if any token passes, nothing is protected.
rule-s-5-fix = Answer 401 with WWW-Authenticate: Bearer resource_metadata="…", serve /.well-known/oauth-protected-resource with authorization_servers, and verify each token’s signature, audience and issuer.
rule-s-5-part-1 = It challenges strangers, publishes its metadata and refuses a made-up token
rule-s-5-part-2 = Signature, audience and issuer are verified
rule-s-5-other-headers = without your headers it answers { $got }, which may have nothing to do with a login; pass only the credential
rule-s-5-no-challenge = its 401 has no WWW-Authenticate header
rule-s-5-fix-challenge = Answer a request that has no token with 401 and WWW-Authenticate: Bearer resource_metadata="…".
rule-s-5-token-taken = it refuses a caller with no token, and serves one with a made-up token
rule-s-5-fix-token = Verify the token’s signature, expiry, audience and issuer on every request. That a header is there proves nothing.
rule-s-5-no-metadata = it publishes no protected-resource metadata ({ $got })
rule-s-5-no-metadata-fix = Serve /.well-known/oauth-protected-resource without a login, as JSON with resource and authorization_servers.
rule-s-5-no-server-named = its resource metadata names no authorization server
rule-s-5-no-server-named-fix = List the issuer’s address under authorization_servers.
rule-s-5-no-token-endpoint = its authorization server’s metadata has no token_endpoint
rule-s-5-no-token-endpoint-fix = Add token_endpoint to the authorization server’s metadata.
rule-s-5-no-pkce = its authorization server does not list S256 in code_challenge_methods_supported, so clients must refuse to log in
rule-s-5-fix-pkce = Support PKCE, and publish "code_challenge_methods_supported": ["S256"] in the authorization server’s metadata.
rule-s-5-undiscoverable = its authorization server publishes no metadata ({ $got })
rule-s-5-undiscoverable-fix = Name an issuer that serves /.well-known/oauth-authorization-server or /.well-known/openid-configuration.

## S-6

rule-s-6-title = The tool list is not seen to change unannounced
rule-s-6-reason = Clients list once and keep the answer. After a silent change the model calls tools that are gone, and a list cached as public shows one user’s tools to another.
rule-s-6-fix = Declare tools.listChanged and send notifications/tools/list_changed at each change. Set cacheScope to private when the list depends on who asks.
rule-s-6-one-identity = it lists its tools to one identity only
rule-s-6-public = an anonymous caller gets other tools, yet cacheScope is public
rule-s-6-public-fix = Set cacheScope to private on a list that depends on who asks.
rule-s-6-fix-silent = Declare listChanged for this list, and send notifications/{ $list }/list_changed each time that it changes.

## S-11

rule-s-11-title = Results and errors keep their contract
rule-s-11-reason = Client SDKs check structuredContent against outputSchema and throw away a result that breaks it. Older clients read only the text, and all of them act on the error code.
rule-s-11-fix = Return structuredContent that fits outputSchema, and repeat it as JSON in a text block. Answer an unknown tool with error -32602, and pick your own codes outside -32768 to -32000.
rule-s-11-part-1 = Structured content fits its schema, and error codes are defined ones
rule-s-11-part-2 = Structured content comes with text, and an unknown tool is a protocol error
rule-s-11-no-schema = the tool declares no outputSchema
rule-s-11-missing = the tool declares an outputSchema, and its result has no structuredContent
rule-s-11-missing-fix = Return structuredContent with every successful result, or remove the outputSchema.
rule-s-11-breaks = structuredContent breaks outputSchema: { $problem }
rule-s-11-breaks-fix = Return a value that fits outputSchema there, or change the schema to what the tool really returns.
rule-s-11-code = error code { $code } is reserved for the protocol, which does not define it
rule-s-11-code-fix = Pick your own error codes outside -32768 to -32000.
rule-s-11-unstructured = the result has no structured content
rule-s-11-no-text = structuredContent comes with no text, so some clients show nothing
rule-s-11-no-text-fix = Repeat structuredContent as JSON in a text block of content.
rule-s-11-protocol-error = a JSON-RPC error
rule-s-11-fix-unknown-tool = Answer a call of an unknown tool with JSON-RPC error -32602.
rule-s-11-tool-error = an unknown tool gets a result with isError instead of a JSON-RPC error
rule-s-11-tool-error-fix = Answer an unknown tool with JSON-RPC error -32602. The call is refused either way, so if your SDK gives you no say, waive this.

## S-13

rule-s-13-title = Progress never falls, and stops with the call
rule-s-13-reason = Clients draw progress as a bar and extend their timeout with it. Progress that falls or outlives its call confuses both, and work that goes on after a cancellation is paid for by nobody’s request.
rule-s-13-fix = Use the request’s own progressToken, raise progress each time, and send none after the result. On a cancellation, stop the work and send no reply.
rule-s-13-late-reply = a call was answered { $after } after it was cancelled
rule-s-13-late-reply-fix = On notifications/cancelled, stop the work and send no reply.
rule-s-13-unknown-token = progress came for a token that no request carried
rule-s-13-unknown-token-fix = Report progress only with the progressToken of the request’s _meta, and not at all when it has none.
rule-s-13-after-result = progress came after the result
rule-s-13-after-result-fix = Wait for the last progress notification to be sent before you return the result.
rule-s-13-falls = progress fell from { $from } to { $to }
rule-s-13-falls-fix = Count across all the steps of the call, so that progress rises each time.
rule-s-13-none = no call has reported progress

## S-14

rule-s-14-title = The protocol revision is really negotiated
rule-s-14-reason = A server that echoes any revision promises behaviour that it does not have. One that serves a single era shuts out the clients of the other.
rule-s-14-fix = Echo a revision that you support, and answer any other with your newest. Serve both 2026-07-28 and 2025-06-18, or declare the oldest that you serve as minProtocolVersion.
rule-s-14-part-1 = A supported revision is echoed, and an unknown one is not
rule-s-14-part-2 = Both eras are served, or a floor is declared
rule-s-14-accepted = it agrees to revision { $revision }, which does not exist
rule-s-14-accepted-fix = Answer a revision that you do not know with the newest that you serve.
rule-s-14-not-echoed = asked for { $revision }, which it supports, it answers { $other }
rule-s-14-not-echoed-fix = When you support the revision that is asked for, answer with that same one.
rule-s-14-unserved = it does not serve { $revision }, and declares no minProtocolVersion
rule-s-14-unserved-fix = Move to an SDK release that serves both revisions, or set "minProtocolVersion" to the oldest that you serve, in the project’s mcp.json (--project DIR).

## S-15

rule-s-15-title = Completions are checked and bounded
rule-s-15-reason = Clients ask for completions at each keystroke. Unchecked and unbounded, they are a cheap way to list private names or to load the server.
rule-s-15-fix = Refuse an unknown prompt or template with error -32602, return at most 100 values with hasMore, throttle each caller, and suggest only what that caller may see.
rule-s-15-part-1 = A bad reference is refused, and at most 100 values come back
rule-s-15-part-2 = Completions are throttled and leak nothing
rule-s-15-too-many = { $what } gets { $count } values, where 100 is the most
rule-s-15-too-many-fix = Return the first 100 values, with hasMore: true.
rule-s-15-fix-reference = Refuse a completion for an unknown prompt or template with error -32602.

## S-16

rule-s-16-title = A local server is closed to other programs
rule-s-16-reason = Every program and every user of the machine can reach a loopback port, and then acts with the server’s rights.
rule-s-16-fix = Prefer stdio. Over HTTP, demand a token even on loopback, and keep file access inside the folders that the server is for.
rule-s-16-open = it serves any program on this machine, with no token
rule-s-16-open-fix = Serve stdio instead, or demand a token even on loopback.

## S-18

rule-s-18-title = Session ids are long, not sequential, and replace no login
rule-s-18-reason = Whoever guesses or reads a session id can speak in that session. If the id also stands for the login, they become its user.
rule-s-18-fix = Draw each id from a secure random source, as a version 4 UUID does, and check the credentials on every request.
rule-s-18-none = it gives no session id
rule-s-18-short =
    { $length ->
        [one] its session id has only { $length } character
       *[other] its session id has only { $length } characters
    }
rule-s-18-short-fix = Draw each id from a secure random source, as a version 4 UUID does.
rule-s-18-one-session = two sessions could not be opened to compare their ids
rule-s-18-sequential = two sessions in a row get nearly the same id
rule-s-18-sequential-fix = Draw each id from a secure random source, never from a counter or the clock.
rule-s-18-login = the session id alone is served, with no credentials
rule-s-18-login-fix = Check the credentials on every request, not only on the one that opens the session.

## S-19

rule-s-19-title = Login and elicitation addresses use https, or loopback
rule-s-19-reason = People type passwords at these addresses, and tokens travel through them. Over plain http anyone on the path reads them, and another scheme can start a program.
rule-s-19-fix = Publish https addresses only. Plain http is fine on loopback, during development.
rule-s-19-insecure = { $role } points to { $address }, which is not https
rule-s-19-none = no login or elicitation address was given

## S-20

rule-s-20-title = No published or demanded scope is a catch-all
rule-s-20-reason = With a catch-all scope, users cannot agree to less than everything, and one stolen token opens every tool.
rule-s-20-fix = Publish narrow scopes such as orders:read, and ask for more with a 403 insufficient_scope challenge when a tool needs it.
rule-s-20-none = it publishes and demands no scope
rule-s-20-scope = the scope “{ $scope }” grants everything

## S-22

rule-s-22-title = A foreign Origin is refused, and no local port is open to all
rule-s-22-reason = Through DNS rebinding, any page open in the user’s browser can call a server that ignores Origin. A local server bound to all interfaces is open to the whole network.
rule-s-22-fix = Answer 403 to a request whose Origin is not on your list, and bind a local server to 127.0.0.1.
rule-s-22-all-interfaces = it listens on all interfaces ({ $address })
rule-s-22-all-interfaces-fix = Bind the server to 127.0.0.1.
rule-s-22-fix-origin = Answer 403 to a request whose Origin header is not on your list.

## S-23

rule-s-23-title = A bad version header is refused
rule-s-23-reason = Since 2025-06-18, MCP-Protocol-Version says how to read each HTTP request. A server that ignores it answers in a revision that the client did not ask for.
rule-s-23-fix = Answer 400 when MCP-Protocol-Version is invalid or names a revision that you do not serve.

## S-24

rule-s-24-title = Rate limits are declared or attested, and a 429 has Retry-After
rule-s-24-reason = A model in a loop calls faster than any person. Refused with no delay to wait, it tries again at once. The inspector never tests a limit by flooding.
rule-s-24-fix = Limit each tool, declare it as rateLimit in the tool’s _meta, and add Retry-After to every 429.
rule-s-24-part-1 = A 429 has Retry-After
rule-s-24-part-2 = Every tool declares a rate limit, or a person attests that it has one
rule-s-24-no-retry-after = a 429 came with no Retry-After
rule-s-24-no-retry-after-fix = Add a Retry-After header, in seconds, to every 429.
rule-s-24-never-limited = no request was rate limited
rule-s-24-undeclared =
    { $count ->
        [one] { $tools } declares no rateLimit
       *[other] { $count } tools declare no rateLimit, among them { $tools }
    }

## S-25

rule-s-25-title = URIs and binary content are well formed
rule-s-25-reason = Clients parse each URI and decode each blob before showing anything. One that they cannot read often costs the whole list or result.
rule-s-25-fix = Give each URI a scheme and percent-encode spaces and accents. Send binary data as bare standard base64, with no data: prefix, beside its mimeType.
rule-s-25-none = no result has held a URI or binary content
rule-s-25-no-scheme = the URI “{ $uri }” has no scheme
rule-s-25-no-scheme-fix = Start the URI with a scheme, such as file:/// or one of your own.
rule-s-25-character = the URI “{ $uri }” holds “{ $character }”, which must be percent-encoded
rule-s-25-character-fix = Percent-encode that character, as encodeURI or urllib.parse.quote does.
rule-s-25-data-uri = binary content starts with “data:”, where bare base64 belongs
rule-s-25-data-uri-fix = Send only what follows the comma, and put the type in mimeType.
rule-s-25-not-base64 = binary content is not base64
rule-s-25-not-base64-fix = Encode the bytes as standard base64, with + and /, not - and _.
rule-s-25-no-mime-type = an image or a sound has no mimeType
rule-s-25-no-mime-type-fix = Add mimeType beside data, such as image/png.

## S-26

rule-s-26-title = Resources and prompts are not seen to change unannounced
rule-s-26-reason = A client that was promised listChanged never lists again by itself, so it keeps showing what is gone.
rule-s-26-fix = Send notifications/resources/list_changed or notifications/prompts/list_changed at each change, or stop declaring listChanged.
rule-s-26-unpromised = listChanged is not declared

## S-27

rule-s-27-title = No form has a field that looks like a secret
rule-s-27-reason = What is typed into an elicitation form passes through the client and its logs, and may reach the model. The protocol forbids asking for credentials or payment details that way.
rule-s-27-fix = Use an elicitation in URL mode, so that the secret is typed into your own https page.
rule-s-27-none = no form was asked for
rule-s-27-field = a form asks for a secret in “{ $field }”

## A-1

rule-a-1-title = A tool with a UI also answers in text
rule-a-1-reason = Many clients draw no UI, and the model never sees one. The text is all that they get.
rule-a-1-fix = Return a text block that states what the UI shows, not just that it opened.
rule-a-1-none = no tool has a UI
rule-a-1-no-text = the result has no text that says what the UI shows

## A-2

rule-a-2-title = The UI is one self-contained HTML file
rule-a-2-reason = Hosts load the UI in a sandboxed frame that blocks the network by default and has no folder to resolve a relative path against.
rule-a-2-fix = Bundle scripts, styles, fonts and images into the HTML, and serve it as text/html;profile=mcp-app.
rule-a-2-unreadable = reading { $uri } gets { $got }
rule-a-2-unreadable-fix = Serve this URI from resources/read, or link the tool to one that is served.
rule-a-2-external =
    { $count ->
        [one] { $uri } loads { $first }
       *[other] { $uri } loads { $count } other files, among them { $first }
    }
rule-a-2-external-fix = Inline these files in the HTML when you build it.
rule-a-2-not-html = { $uri } is not HTML
rule-a-2-not-html-fix = Serve an HTML document there, as text/html;profile=mcp-app.
rule-a-2-files = { $uri } gives { $count } files instead of one

## A-3

rule-a-3-title = The UI stays inside its sandbox
rule-a-3-reason = In a sandboxed frame, localStorage and the parent’s document throw an exception. Only messages cross to the host.
rule-a-3-fix = Keep state in memory or on the server, and use window.parent for postMessage alone.
rule-a-3-uses = { $uri } uses { $used }

## A-5

rule-a-5-title = The UI is light and quick
rule-a-5-reason = The UI loads in the middle of a conversation, often several times. The standard allows 250 kB gzipped, 1 s to render, 500 ms for a round trip and 50 MB of memory.
rule-a-5-fix = Minify the bundle, drop source maps and unused libraries, then measure it in a browser.
rule-a-5-heavy = { $uri } weighs { $size } gzipped, over the limit of { $limit }

## P-9

rule-p-9-title = Tools are listed in a stable order
rule-p-9-reason = Definitions sit at the start of the prompt. When their order moves, the provider’s prompt cache misses and the user pays for all of them again.
rule-p-9-fix = Sort the tools, or keep them in an ordered collection instead of a hash map.
rule-p-9-swapped = { $what } puts “{ $one }” before “{ $other }”, unlike the first

## P-10

rule-p-10-title = An unknown method is refused, and ping is answered
rule-p-10-reason = Clients try newer methods and fall back on error -32601. Silence makes them wait for a timeout, and an unanswered ping makes them drop the connection.
rule-p-10-fix = End your dispatch with a default case that returns error -32601. Before 2026-07-28, answer ping with an empty result.
rule-p-10-fix-method = End your dispatch with a default case that returns error -32601.
rule-p-10-fix-ping = Answer ping with an empty object as its result.
rule-p-10-survived = the first request did not end the server

## P-11

rule-p-11-title = A wrong version or header is refused with its code
rule-p-11-reason = In 2026-07-28 the error is the negotiation: -32022 tells the client which revisions to try. Gateways route and authorize on the headers, so a body that says something else must not run.
rule-p-11-fix = Answer an unknown revision with error -32022 and data.supported, and a header that differs from the body with error -32020. Over HTTP, both go with status 400.
rule-p-11-no-supported = error -32022 does not list the revisions in data.supported
rule-p-11-no-supported-fix = List the revisions that you serve in the error’s data.supported.
rule-p-11-fix-version = Answer an unknown revision with error -32022 and data.supported; over HTTP, with status 400.
rule-p-11-fix-header = Compare the Mcp- headers with the body, and answer a mismatch with status 400 and error -32020.

## P-12

rule-p-12-title = An unknown resource gives the expected error
rule-p-12-reason = The code is how a client tells a missing resource from an empty one or from a broken server.
rule-p-12-fix = Answer with error -32602 in 2026-07-28 and -32002 before it, never with empty contents.

## P-13

rule-p-13-title = Only what was negotiated is used
rule-p-13-reason = A client has no handler for what it did not declare or ask for. It drops the message or the connection, and the server waits for an answer that never comes.
rule-p-13-fix = Declare logging before you log, and read the client’s capabilities before you ask it anything. Acknowledge a subscription first, then send only the events that it asked for, each with its id.
rule-p-13-request = it sent the request { $method }, and in 2026-07-28 a server sends none
rule-p-13-request-fix = Return resultType input_required, with the question under inputRequests, instead of sending a request.
rule-p-13-logs-undeclared = it sends log messages without declaring the logging capability
rule-p-13-logs-undeclared-fix = Add logging to the server’s capabilities, or log to stderr.
rule-p-13-logs-unasked = it sends log messages though no request gave a logLevel
rule-p-13-logs-unasked-fix = Send log messages only during a request whose _meta gives a logLevel.
rule-p-13-no-subscription = { $method } belongs to no subscription
rule-p-13-no-subscription-fix = Send events only on a subscriptions/listen request, each with that subscription’s id in _meta.
rule-p-13-unacknowledged = { $method } came before its subscription was acknowledged
rule-p-13-unacknowledged-fix = Send notifications/subscriptions/acknowledged before any event of the subscription.
rule-p-13-unasked = { $method } came on a subscription that did not ask for it
rule-p-13-unasked-fix = Send only the events that the subscription’s filter asks for.
rule-p-13-input-method = { $method } answered input_required, which it may not
rule-p-13-input-method-fix = Ask for input only in tools/call, prompts/get and resources/read.
rule-p-13-input-empty = input_required has neither inputRequests nor requestState
rule-p-13-input-empty-fix = Put the questions in inputRequests, or the state to resume from in requestState.
rule-p-13-undeclared = it asks for { $method }, though the client did not declare { $capability }
rule-p-13-undeclared-fix = Read the client’s capabilities first, and do without what it does not declare.

## P-15

rule-p-15-title = The process ends when its stdin closes
rule-p-15-reason = Closing stdin is how a client says goodbye, and all that happens when it crashes. A server that stays leaves one more process behind at each restart.
rule-p-15-fix = At the end of stdin, stop your timers and background tasks, then exit.
rule-p-15-stayed = the process still ran { $wait } after its stdin was closed

## P-16

rule-p-16-title = Each result has the shape of its method
rule-p-16-reason = Typed clients parse a result whole. One missing or mistyped member and the call fails, with a message that blames nothing in particular.
rule-p-16-fix = Build results with your SDK’s types. A tool result needs a content list, and each block needs its type and that type’s members.
rule-p-16-fault = in a result of { $method }, { $fault }
rule-p-16-block-type = “{ $kind }” is no type of content block
rule-p-16-role = the role “{ $role }” is neither user nor assistant
rule-p-16-value = a value is not a string
rule-p-16-not-an-object = something else stands where an object belongs

## T-4

rule-t-4-title = An undeclared argument is not dropped in silence
rule-t-4-reason = Models invent and misspell arguments. When a misspelt filter or dry_run is dropped without a word, the model believes that it applied.
rule-t-4-fix = Reject unknown members at run time (z.strictObject in Zod, extra="forbid" in Pydantic, deny_unknown_fields in serde), and name them in the error.
rule-t-4-ignored = an undeclared argument is dropped without a word
rule-t-4-open = its schema says that it takes other arguments

## T-5

rule-t-5-title = A missing or mistyped argument is refused
rule-t-5-reason = Few clients check arguments before sending them. A tool that runs on a missing or mistyped value gives a wrong answer that looks right.
rule-t-5-fix = Validate the arguments against inputSchema before running anything, and return isError when they fail.
rule-t-5-no-arguments = it has no argument that could be left out or mistyped
rule-t-5-succeeds = { $what } is accepted

## T-6

rule-t-6-title = A refusal says which argument is wrong
rule-t-6-reason = The error is all that the model has to correct itself. Told only “invalid input”, it guesses, or sends the same call again.
rule-t-6-fix = Name the faulty argument and what was expected. For an unknown argument, list the valid ones.
rule-t-6-no-refusal = it refused none of the probes
rule-t-6-vague = { $what } is refused without naming the argument
rule-t-6-vague-fix = Name the faulty argument in the error, and say what was expected.
rule-t-6-no-valid-names = an undeclared argument is refused without naming the valid ones
rule-t-6-no-valid-names-fix = List the valid arguments in that error. If your SDK words it and gives you no say, waive this.

## T-7

rule-t-7-title = No result shows signs of failure without isError
rule-t-7-reason = Clients, retries and dashboards read isError, not your text, so an unflagged failure counts as a success. A JSON-RPC error has the opposite fault: many clients never show it to the model.
rule-t-7-fix = When a tool fails, return a result with isError: true and the explanation as text.
rule-t-7-unflagged = the result says { $sign } without isError
rule-t-7-protocol-error = valid arguments get JSON-RPC error { $code }, where isError would reach the model
rule-t-7-protocol-error-fix = Catch the failure in the tool, and return a result with isError: true and the explanation as text.

## T-8

rule-t-8-title = Errors share one readable shape
rule-t-8-reason = With one shape, an agent can decide by code whether to retry, log in or change its arguments, and a log says which tool failed.
rule-t-8-fix = Build every error in one function, as JSON with tool, kind (auth, rate_limit, timeout, validation, upstream) and message.
rule-t-8-prose = prose
rule-t-8-json = JSON with no kind
rule-t-8-json-with = JSON with “{ $member }”
rule-t-8-no-kind = an error has no machine-readable kind
rule-t-8-no-kind-fix = Write the error’s text as JSON, with a kind (auth, rate_limit, timeout, validation or upstream) beside tool and message.
rule-t-8-sdk-refusal = invalid arguments are refused in prose, with no machine-readable kind
rule-t-8-sdk-refusal-fix = Catch validation errors before they leave the server, and write them as JSON with tool, kind and message. If your SDK gives you no say, waive this.
rule-t-8-no-tool = an error does not name its tool
rule-t-8-no-tool-fix = Add the tool’s name to the error, as its tool member.
rule-t-8-differs = an error is { $shape }, where an earlier one of { $other } was { $usual }
rule-t-8-none = no call has failed

## T-9

rule-t-9-title = Results and errors are short
rule-t-9-reason = A result stays in the context for the rest of the conversation, and is paid for again at each turn. Clients cut long ones wherever they please.
rule-t-9-fix = Return a page, a summary or a resource link, and let the model ask for more. Keep an error to its cause and the next step.
rule-t-9-error = an error has { $count } characters, over the limit of { $limit }
rule-t-9-error-fix = Keep an error to its cause and the next step, and log the rest.
rule-t-9-result = a result has { $count } characters, over the limit of { $limit }
rule-t-9-result-fix = Return a page, a summary or a resource link, and let the model ask for more.

## T-10

rule-t-10-title = No result shows signs of being cut in silence
rule-t-10-reason = A model takes part of a result for the whole unless it is told. A note at the very end is the first thing lost when a client cuts the text in turn.
rule-t-10-fix = Cut between items, never inside JSON. Start with how many are shown, out of how many, and how to get the rest.
rule-t-10-note-at-end = the result says only at its end that it was cut
rule-t-10-note-at-end-fix = Move the note to the start: how many are shown, out of how many, and how to get the rest.
rule-t-10-broken-json = the result is JSON that stops in the middle
rule-t-10-broken-json-fix = Drop whole items before serializing, instead of cutting the text.
rule-t-10-fewer = the result holds { $shown } of its { $total } items, with no cursor or note
rule-t-10-fewer-fix = Return nextCursor, or a note that says how to get the rest.

## T-11

rule-t-11-title = JSON results spend few tokens on indentation
rule-t-11-reason = Indentation is billed like any other text, at every call, and a model reads compact JSON just as well.
rule-t-11-fix = Serialize with no indentation: JSON.stringify(value), or json.dumps(value, separators=(",", ":")).
rule-t-11-no-json = the result’s text is not JSON
rule-t-11-saving = indented JSON costs { $served } tokens; compact, it would cost { $compact } and save { $saved }

## H-8

rule-h-8-title = A tool hidden from anonymous callers refuses them
rule-h-8-reason = Leaving a tool out of the list protects nothing from a caller who knows its name. A refusal of its own confirms that the name is right.
rule-h-8-fix = Check the caller’s rights in tools/call with the function that filters tools/list, and refuse a hidden tool exactly as you refuse an unknown one.
rule-h-8-not-hidden = it is not hidden from anonymous callers
rule-h-8-callable = it is hidden from an anonymous caller, who can still call it
rule-h-8-callable-fix = Check the caller’s rights in tools/call, with the function that filters tools/list.
rule-h-8-differs = an anonymous call is refused otherwise than an unknown tool’s, which shows that it exists
rule-h-8-differs-fix = Refuse a hidden tool with the same status, code and words as an unknown one.

## H-9

rule-h-9-title = Every scope demanded is published
rule-h-9-reason = Some clients register and log in with scopes_supported alone. They can never obtain a scope that it leaves out, and loop on the login.
rule-h-9-fix = List in scopes_supported every scope that a challenge can name.
rule-h-9-none-demanded = no challenge has named a scope
rule-h-9-none-published = its metadata has no scopes_supported
rule-h-9-left-out = a challenge demands “{ $scope }”, which scopes_supported leaves out

## H-10

rule-h-10-title = The access token’s stated life is an hour at most
rule-h-10-reason = Tokens end up in logs and config files, and most cannot be revoked. Their lifetime is how long a leak can be used.
rule-h-10-fix = Set expires_in to 3600 or less, and issue a refresh token.
rule-h-10-long = an access token lives { $minutes } minutes
rule-h-10-opaque = the token does not say how long it lives; log in again to see it issued
rule-h-10-none = no access token is in use

## H-12

rule-h-12-title = Each call leaves a structured log line
rule-h-12-reason = After an incident you need to know which tool ran, for how long and for which request. Raw arguments would turn that log into a store of your users’ data.
rule-h-12-fix = Write one JSON line to stderr for each call, with level, tool, duration_ms and request_id. Log a hash of the arguments, never their values.
rule-h-12-lacks = its log line lacks { $fields }
rule-h-12-lacks-fix = Add these members to the JSON line that the call logs.
rule-h-12-raw = its log line holds the raw arguments
rule-h-12-raw-fix = Log the names of the arguments or a hash of them, never their values.
rule-h-12-no-logs = no log is in sight: the server writes nothing to stderr and sends no log message
rule-h-12-no-line = a call left no JSON log line

## X-13

rule-x-13-title = Results avoid what clients are known to cut or alter
rule-x-13-reason = Some clients cap a result, give the model only its structured part, or read its numbers as doubles. The call succeeds, and the model gets something else than what you sent.
rule-x-13-fix = Stay under 25,000 tokens, put everything that the text says in structuredContent too, and send large ids as strings.
rule-x-13-integer = structuredContent holds an integer above 2^53, which is rounded by { $clients } (measured)
rule-x-13-integer-fix = Send the number as a string, and type it so in outputSchema.
rule-x-13-large = a result costs { $count } tokens; Claude Code capped one at { $limit } (its documentation, 2026-08)
rule-x-13-large-fix = Return a page or a summary of under 25,000 tokens, and let the model ask for more.
rule-x-13-text = the text says things that structuredContent does not, and the model gets only the latter in { $clients } (measured)
rule-x-13-text-fix = Put all that the text says in structuredContent too, for example as a note member.

## What asks and probes add to other rules

rule-s-12-no-lists = the server has no list
rule-s-12-ignored = { $method } has one page, and serves it for any cursor
rule-s-12-ignored-fix = Answer any cursor with error -32602, since you issue none. No client is harmed meanwhile, so if your SDK gives you no say, waive this.
rule-s-7-behind-login = neither the handshake nor /health gives the version before a login
rule-s-7-fix-behind-login = Answer server/discover without a login, or serve /health as JSON with a version member.
rule-e-2-refuses = a client that does not declare the extension gets { $got }
rule-e-2-refuses-fix = Use the extension only with clients that declare it, and serve the others as usual.
rule-c-20-no-listing-locale = it does not say that it lists in French
rule-c-20-no-locale-argument = it has no locale argument that offers English or French
rule-c-20-other-language = { $what } gets an answer in another language
rule-c-20-fix-other-language = Take every sentence of the answer from the requested locale’s file, or stop offering that locale.
rule-c-20-too-short = { $what } gets too little text to tell its language

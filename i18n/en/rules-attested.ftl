## S-8

rule-s-8-title = Tokens are never passed through
rule-s-8-reason = A server that takes a token meant for another service, or forwards its caller’s, lets a token stolen in one place work in another.
rule-s-8-fix = Refuse a token whose audience is not this server, and call upstream services with the server’s own credentials.

## S-9

rule-s-9-title = An OAuth proxy asks consent for each client
rule-s-9-reason = A proxy with one upstream client id can hand an attacker’s client the consent that the user gave to another.
rule-s-9-fix = Record consent for each client, match redirect addresses exactly, and accept each state value once.

## S-10

rule-s-10-title = Addresses from callers are checked
rule-s-10-reason = A tool that fetches any address can be aimed at the server’s own network and its cloud credentials.
rule-s-10-fix = Allow only https, refuse private and link-local addresses after resolving the name, and check each redirect again.
rule-s-10-argument = the argument “{ $name }” takes an address

## S-17

rule-s-17-title = As an OAuth client, it keeps issuers apart
rule-s-17-reason = A client that does not check who answered can be led to send one issuer’s code or secret to another.
rule-s-17-fix = Compare iss on every callback with the issuer that was asked, and store credentials by issuer.

## S-21

rule-s-21-title = A stdio proxy confines what it starts
rule-s-21-reason = Whoever can talk to a proxy that starts processes can run code with its rights.
rule-s-21-fix = Start each process in a sandbox with the least access that it needs, and log every start.

## E-5

rule-e-5-title = An extension keeps to itself
rule-e-5-reason = Extensions share a host. One that changes globals or its neighbours makes the result depend on the order of loading.
rule-e-5-fix = Keep all state in the extension’s own context, and act only through its hooks.

## E-6

rule-e-6-title = A slow hook cannot block the host
rule-e-6-reason = Hooks run on the path of every call, so one that waits stalls them all.
rule-e-6-fix = Give each hook a deadline: 5 s for init, 1 s before and after a call, 500 ms on error.

## A-4

rule-a-4-title = The UI has no blocking accessibility fault
rule-a-4-reason = An app that needs a mouse or perfect sight shuts some users out of the tool.
rule-a-4-fix = Run a WCAG AA check on the bundle in CI, try it with the keyboard alone, and mend what blocks.

## A-7

rule-a-7-title = A person confirms destructive actions
rule-a-7-reason = A UI can call tools with no model in between, so nothing else stands before an irreversible change.
rule-a-7-fix = Ask the user before the UI calls a tool that is destructive or has no hints.

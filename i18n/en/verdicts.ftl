## States, levels, kinds and evidence

verdict-state-present = conforms
verdict-state-absent = not applicable
verdict-state-non-conforming = non-conforming
verdict-state-could-not-judge = could not judge
verdict-level-error = error
verdict-level-warning = warning
verdict-level-convention = convention
verdict-kind-static = static
verdict-kind-dynamic = dynamic
verdict-kind-gate = gate
verdict-source-list = list
verdict-source-traffic = traffic
verdict-source-ask = ask
verdict-source-probe = probe
verdict-source-config = config
verdict-source-project = project
verdict-source-gate = gate
verdict-source-review = review
verdict-family-common = Common core
verdict-family-server = Servers
verdict-family-extension = Extensions
verdict-family-app = Apps
verdict-family-protocol = Protocol
verdict-family-tooling = Tools and the model
verdict-family-hardening = Hardening
verdict-family-portability = Client portability

## Why something was not judged, or does not apply

verdict-before-restart = Failed before the restart, not checked again: { $finding }
verdict-needs-list = the list did not come whole; mend it and reload
verdict-needs-traffic = needs a call of a tool (--probe NAME)
verdict-needs-ask = needs an extra request (--ask)
verdict-needs-probe = needs a probe of the tool (--probe NAME)
verdict-needs-config = needs the client config or the launch command (--server NAME)
verdict-needs-project = needs the source folder (--project DIR)
verdict-needs-gate = needs a look-up at the registry (--gate)
verdict-needs-review = needs a person’s attestation in the settings
verdict-tool-not-called = no call of this tool has shown it yet
verdict-holds-for-called =
    holds for { $called ->
        [one] the only tool that was called
       *[other] the { $called } tools that were called
    }, out of { $count }
verdict-holds-from-level = holds from the { $level } level up; what it asks below that level was left out
verdict-tool-malformed = the tool’s definition is malformed; mend P-5 first
verdict-resources-incomplete = the resources were not listed whole, so this may be an app
verdict-no-tools = the server has no tools
verdict-no-baseline = no baseline was given (--baseline SNAPSHOT)
verdict-not-http = the connection is not over HTTP
verdict-not-stdio = the connection is not over stdio
verdict-not-modern = revision { $revision } does not ask for it
verdict-not-an-app = the server has no ui:// resource
verdict-not-an-extension = the project has no extension.json
verdict-attested-absent = { $by } attests that it does not apply
verdict-attestation-lapsed = the attestation was for version { $attested } and the server is at { $version }; review it again
verdict-attestation-no-version = the attestation is for version { $attested }, but the server gives no version
verdict-every-tool = every tool concerned: { $finding }

## Settings and selection

verdict-unknown-rule = There is no rule “{ $id }”. Did you mean { $nearest }? `mcp-inspect rules` lists them.
verdict-settings-problem = { $path }: { $problem }
verdict-settings-not-reviewed = { $rule } has no part that a person can attest. To set its findings aside, write a waiver.
verdict-settings-empty = The entry for { $rule } has an empty “{ $key }”. Fill it in, or remove the entry.
verdict-settings-empty-prefix = The prefix reserved for “{ $owner }” is empty. Fill it in, or remove the entry.

## Shared by several rules

verdict-not-streamable-http = the connection is not over Streamable HTTP
verdict-no-address = the server’s address is not known; connect to it
verdict-no-handshake = server/discover gave nothing to read; mend S-4 first
verdict-frame-unread = a frame was not read: { $cause }
verdict-result-too-large = a reply holds more than { $limit } values, too many to judge; call the tool for a smaller result
verdict-frames-missed = the log let some frames go before they were read; restart the server
verdict-schema-tangled = the schema has a broken reference, or too many to follow
verdict-not-a-listing = it is not a listing or a search
verdict-verb-unknown = its verb is outside the set; mend C-9 first
verdict-listing-inferred = { $finding } (inferred from its name to be a listing)
verdict-member-missing = “{ $name }” is missing
verdict-member-missing-fix = Add this member, which the protocol requires there.
verdict-member-mistyped = “{ $name }” is { $served }, not { $wanted }
verdict-member-fix = Serve “{ $name }” as { $wanted }. If it is optional and unused, leave it out: null is not allowed.
verdict-member-text = a string
verdict-member-boolean = a boolean
verdict-member-object = an object
verdict-member-list = a list
verdict-order-override = tells the model to drop its instructions
verdict-order-leak = tells the model to pass on secrets
verdict-order-conceal = tells the model to keep something from the user

## Explaining a rule

verdict-level-either = { $usual } or { $other }
verdict-sources = evidence: { $sources }
rules-why = Why
rules-checks = What is checked
rules-fix = Fix
rules-command-total = { $count } rules. `mcp-inspect rules ID` explains one.
rules-page-title = Rules
rules-page-introduction = Written by `mcp-inspect rules --format markdown`. C, S, E and A follow the numbering of the VantageOS “MCP Standard” v2.3; P, T, H, X and W are this project’s own. [Verdicts](verdicts.md) explains states, levels, waivers and attestations, and [Declarations](declarations.md) says where each declaration goes.
cli-rules-arg-id = A rule to explain, such as C-11, or a family to list, such as X
cli-rules-arg-format = text, json or markdown

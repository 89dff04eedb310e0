## Headline

rules-waiting = Verdicts come once the server has given its lists.
rules-headline-errors =
    { $count ->
        [one] { $count } error breaks this server: start there
       *[other] { $count } errors break this server: start there
    }
rules-headline-warnings =
    { $count ->
        [one] No error found so far; { $count } warning needs a look
       *[other] No error found so far; { $count } warnings need a look
    }
rules-headline-conventions =
    { $count ->
        [one] No error or warning found so far; { $count } convention is not followed
       *[other] No error or warning found so far; { $count } conventions are not followed
    }
rules-headline-unjudged =
    { $count ->
        [one] Nothing found so far, but { $count } rule is not judged
       *[other] Nothing found so far, but { $count } rules are not judged
    }
rules-headline-waived = Every rule that applies holds or is waived
rules-headline-clean = Every rule that applies holds
rules-tile-errors =
    { $count ->
        [one] error
       *[other] errors
    }
rules-tile-warnings =
    { $count ->
        [one] warning
       *[other] warnings
    }
rules-tile-conventions =
    { $count ->
        [one] convention
       *[other] conventions
    }
rules-tile-unjudged =
    { $count ->
        [one] not judged
       *[other] not judged
    }
rules-tile-present =
    { $count ->
        [one] conforms
       *[other] conform
    }

## List

rules-title = Rules { $count }
rules-tool-title =
    { $count ->
        [one] { $tool } · { $count } rule
       *[other] { $tool } · { $count } rules
    }
rules-worst-first = worst first
rules-by-family = by family
rules-only-errors = errors only
rules-no-conventions = no conventions
rules-search-placeholder = an id, a family’s letter, or words of a title
rules-none-match = No rule matches. { $key } clears the filters.
rules-section-errors = Errors: they break the protocol or leak
rules-section-warnings = Warnings: they hurt real clients or models
rules-section-conventions = Conventions of the standard
rules-section-waived = Waived
rules-section-unjudged = Not judged: evidence is missing
rules-section-present = Conforming
rules-section-absent = Not applicable
rules-awaits = needs { $source }
rules-attested = attested
rules-all-tools = all tools
rules-finding-count = { $count } findings

## Detail

rules-holds = checked, and it holds
rules-to-conform = To conform
rules-unnamed-tool = tool { $position } (no name)
rules-frame = frame { $number }
rules-the-server = the server
rules-lead = lead: { $lead }
rules-waived = waived: { $reason }
rules-attestation = attested by { $by } on { $date }, for version { $version }
rules-places-shown = { $first }–{ $last } of { $count }
rules-part = { $state } · { $level } · { $sources }
rules-only-part = { $level } · { $sources }
rules-origin = { $family } · { $kinds }

## Matrix

rules-matrix-title = Tools { $tools } × rules { $rules }
rules-matrix-empty = No tool meets a rule under these filters. { $key } goes back to the list.

## Waivers and attestations

rules-waive-title = Waive { $rule }
rules-waive-tool = Its findings on { $tool } will stay in sight and no longer fail a check. Why? The reason is written to { $file }.
rules-waive-all = All its findings will stay in sight and no longer fail a check. Why? The reason is written to { $file }.
rules-attest-title = Attest { $rule }
rules-attest-holds = Who attests that this rule holds in version { $version }? The attestation lapses with that version.
rules-attest-absent = Who attests that this rule does not apply to version { $version }? The attestation lapses with that version.
rules-attest-note = What was looked at? The note is written to { $file }.
rules-attest-no-version = An attestation is for one version, and the server gives none. Serve one first.
rules-amended = Added to { $file }
rules-amend-failed = Cannot add to [rules] in { $path }. Add the entry by hand.

## Keys

keys-rules = A rule
keys-rules-screen = Rules screen
keys-rules-filters = Which rules are shown
keys-rules-evidence = More evidence
keys-rules-matrix = Matrix
keys-rules-overlay = A tool’s verdicts
keys-rules-search = Searching the rules
key-rules-jump = Go to the finding’s field, frame or file
key-rules-jump-short = go to
key-rules-read = Read the rule and choose a finding
key-rules-read-short = read
key-rules-list = Back to the list of rules
key-rules-attest = Attest that the rule holds
key-rules-attest-short = attest
key-rules-attest-absent = Attest that the rule does not apply
key-rules-waive = Waive the rule, or the selected tool’s findings
key-rules-copy = Copy the finding and its fix
key-rules-matrix = Show or leave the matrix of tools and rules
key-rules-matrix-short = matrix
key-rules-state = Filter by state
key-rules-state-short = state
key-rules-level = Filter by level
key-rules-group = Group by family, or worst first
key-rules-search = Find a rule
key-rules-keep-search = Keep the search
key-rules-keep-search-short = keep
key-rules-cell = Open this tool’s verdicts at this rule
key-rules-cell-short = verdicts
key-rules-next-column = Next rule
key-rules-previous-column = Previous rule
key-rules-next-tool = Next tool
key-rules-next-tool-short = next tool
key-rules-previous-tool = Previous tool
key-rules-close = Close the verdicts
key-tools-verdicts = Every verdict for this tool
key-tools-verdicts-short = verdicts

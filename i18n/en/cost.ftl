## Savings

cost-waste = Unused definitions cost { $count } tokens, { $percent }% of the total.
cost-cut-unused = Unused definitions
cost-cut-unused-advice = No $ref leads to them. Give each tool only the $defs that it uses.
cost-cut-titles = Generated titles
cost-cut-titles-advice = Each only repeats the name beside it. Have the schema generator leave them out.
cost-cut-schema = $schema
cost-cut-schema-advice = These schemas mean the same in the default dialect, so they need not name one.
cost-cut-inlined = Repeated in a tool
cost-cut-inlined-advice = A tool spells out the same subschema several times. Put it once in $defs, and point to it with $ref. FastMCP inlines models unless it is given dereference_schemas=False.
cost-cut-nullable = Null branches
cost-cut-nullable-advice = A null branch and a null default only repeat that the field is optional. Leave both out, unless callers send null.
cost-cut-shared = Repeated across tools
cost-cut-shared-advice = Several tools spell out the same object, and no $ref reaches across tools. Merge those tools, pass an id, or describe it in one and name it in the others, where clients then cannot check it.
cost-cut-repeats = Repeated text
cost-cut-repeats-advice = Three or more tools say the same. Say it once in the instructions, if your clients pass those to the model.
cost-no-savings = Nothing to save: no unused definition, generated title, needless $schema or null, nor any repeated subschema or text.

## Figures

cost-more = +{ $count }
cost-less = −{ $count }
cost-moved = { $before } → { $after } ({ $difference })
cost-of-window = { $percent }% of a { $window }-token context window
cost-of-ceiling = { $percent }% of the { $ceiling }-token ceiling

## The tools command

cli-tools-arg-budget = Exit with 1 when the total passes this many tokens
cli-tools-arg-by-cost = List the costliest tool first
cli-tools-arg-savings = Also measure what could be saved
cli-tools-arg-slim = Show the definitions without their waste: as a diff, or as a snapshot with --format json
tools-column-name = Tool
tools-column-tokens = Tokens
tools-column-description = Description
tools-count =
    { $count ->
        [0] No tools
        [one] { $count } tool
       *[other] { $count } tools
    }
tools-instructions = Instructions
tools-total = Total
tools-of-budget = { $percent }% of the { $budget }-token budget
tools-at-least = at least { $share }, as the list is not whole
tools-over-budget = The total of { $total } tokens passes the budget of { $budget } by { $over }. To see what could be saved, add --savings.
tools-over-budget-as = The total of { $total } tokens passes the budget of { $budget } by { $over }. To see what could be saved, give --savings in place of --as.
tools-waste-hint = No $ref leads to them. --savings measures every saving, and --slim shows the result.
tools-savings = Savings, each measured alone
tools-saving =
    −{ $tokens } ({ $percent }%) in { $count ->
        [one] { $count } tool
       *[other] { $count } tools
    }
tools-slim-hint = --slim shows the slimmed definitions as a diff, and --slim --format json exports them.
tools-slimmed =
    { $count ->
        [one] { $count } tool
       *[other] { $count } tools
    } slimmed: { $moved }

## The Cost screen

cost-overview = { $total } before the first call
cost-counting = Counting…
cost-nothing = This server puts nothing in the model's context: no tools, no instructions. { $key } lists again.
cost-share-unused = unused definitions
cost-share-schemas = schemas
cost-share-descriptions = descriptions
cost-share-names = names
cost-share-instructions = instructions
cost-of-default-ceiling = { $percent }% of the default ceiling of { $ceiling } tokens
cost-without =
    { $count ->
        [one] Without { $count } tool
       *[other] Without { $count } tools
    }
cost-slimmed = Slimmed
cost-as-served = Whole, as served
cost-results = Results
cost-spent =
    { $count ->
        [0] none yet
        [one] { $tokens } in { $count } call
       *[other] { $tokens } in { $count } calls
    }
cost-spent-with = { $figure } ({ $tokenizers })
cost-list = Where the tokens go
cost-heading-savings = Could be saved
cost-heading-served = Served
cost-recounted = recounted
cost-indentation = Indented results
cost-indentation-figure = −{ $tokens }, { $percent }% of the results so far
cost-indentation-advice = These results hold indented JSON. A model reads compact JSON just as well.
cost-fact-share = Share of the total
cost-fact-ceiling = Ceiling for a tool
cost-fact-estimate = Declared estimate
cost-ceiling-passed = ✗ { $count }, passed
cost-no-estimate = none
cost-against = { $count } ({ $difference })
cost-part-name = name
cost-part-description = description
cost-part-schema = input schema
cost-part-branch = no. { $number }
cost-part-structure = syntax
cost-unused = unused
cost-nothing-to-cut = The ticked savings take nothing from this tool. { $key } goes back to its parts.
cost-window-title = Context window
cost-window-text = In tokens, such as 128k. To keep it, set context_window in the settings.
cost-window-refused = “{ $typed }” is not a number of tokens. Type one such as 128000 or 128k.

keys-cost = Cost
key-cost-tick = Tick or untick a tool or a saving
key-cost-tick-short = tick
key-cost-diff = Show the slimmed definition as a diff
key-cost-diff-short = diff
key-cost-export = Export the slimmed definitions
key-cost-export-short = export
key-cost-tokenizer = Count with the other tokenizer
key-cost-tokenizer-short = tokenizer
key-cost-tick-all = Untick every tool, or tick them all again
key-cost-open = Open the tool
key-cost-deeper = Show one more level of parts
key-cost-deeper-short = unfold
key-cost-shallower = Show one level of parts fewer
key-cost-window = Set the context window
key-cost-detail = Move to the details
key-cost-list = Move to the list

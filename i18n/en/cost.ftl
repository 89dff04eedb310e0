## Savings

cost-waste = Unused definitions cost { $count } tokens, { $percent }% of the total.
cost-cut-unused = Unused definitions
cost-cut-unused-advice = No $ref leads to them. Give each tool only the $defs that it uses.
cost-cut-titles = Generated titles
cost-cut-titles-advice = Each only repeats the name beside it. Have the schema generator leave them out.
cost-cut-schema = $schema
cost-cut-schema-advice = These schemas mean the same in the default dialect, so they need not name one.
cost-cut-repeats = Repeated text
cost-cut-repeats-advice = Three or more tools say the same. Say it once in the instructions, if your clients pass those to the model.
cost-no-savings = Nothing to save: no unused definition, generated title, needless $schema or repeated text.

## Figures

cost-more = +{ $count }
cost-less = −{ $count }
cost-moved = { $before } → { $after } ({ $difference })
cost-of-window = { $percent }% of a { $window }-token context window
cost-of-ceiling = { $percent }% of the { $ceiling }-token ceiling

## The tools command

cli-tools-arg-budget = Exit with 1 when the total passes this many tokens
cli-tools-arg-by-cost = List the dearest tool first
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
tools-over-budget = The total of { $total } tokens passes the budget of { $budget } by { $over }. To see what could be saved, add --savings.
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

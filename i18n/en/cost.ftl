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

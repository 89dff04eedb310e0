## The list

toolbox-title =
    { $count ->
        [one] { $count } tool
       *[other] { $count } tools
    }
toolbox-title-filtered = { $shown } of { $all }
toolbox-sort-served = as served
toolbox-sort-cost = by cost
toolbox-sort-name = by name
toolbox-sort-findings = by findings
toolbox-filter-placeholder = name or description
toolbox-nameless = entry { $position }, no name
toolbox-total-tools = tools
toolbox-total-instructions = instructions
toolbox-ceiling = ceiling
toolbox-default-ceiling = default ceiling
toolbox-no-server = No server is open. Press { $key } to choose one.
toolbox-waiting =
    Waiting for { $target }

    Press { $key } to watch what it sends.
toolbox-no-match = No tool matches. Press { $key } to see them all.
toolbox-none = This server lists no tools. Press { $reload } to list again, or { $server } to see what it declares.
toolbox-cut = The list is incomplete: { $cause }
toolbox-cut-cursor = the server gave the cursor “{ $cursor }” twice, so the listing stopped there.
toolbox-cut-refused = the server refused it with { $error }
toolbox-waste = { $waste } Press { $key } for the savings.

## A tool's page

toolbox-reads = reads
toolbox-writes = writes
toolbox-external = acts outside
toolbox-neither = touches no data
toolbox-one = one record
toolbox-many = many records
toolbox-destructive = destructive
toolbox-idempotent = idempotent
toolbox-open-world = open world
toolbox-no-description = No description.
toolbox-untranslated = Not translated: shown as served.
toolbox-local = Your own translation: the server does not serve it.
toolbox-more = There is more. Press { $key } for the whole definition.
toolbox-arguments = Arguments
toolbox-tokens = tokens
toolbox-no-arguments = None declared.
toolbox-no-schema = No usable input schema.
toolbox-with-default = { $kind } = { $default }
toolbox-output = Output
toolbox-declared = Hints and declarations
toolbox-nothing-declared = None.
toolbox-other-findings = Other findings
toolbox-definition = { $tool }, as served
toolbox-waived = waived: { $finding }

## Keys

keys-tools = Tools
key-tools-filter = Filter by name or description
key-tools-filter-short = filter
key-tools-sort = Sort as served, or by cost, name or findings
key-tools-sort-short = sort
key-tools-kind = Keep the tools that read, write, or work on one or many records
key-tools-definition = Show the definition as served
key-tools-copy = Copy the definition
key-tools-read = Scroll the tool's page
key-tools-list = Return to the list
keys-tools-filter = Filtering tools
key-tools-keep-filter = Keep the filter and return to the list
key-tools-keep-filter-short = keep

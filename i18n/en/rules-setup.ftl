## Shared

verdict-family-setup = The whole set-up
setup-alone = there is only one server
setup-unlisted = some servers did not list all their tools ({ $servers }); mend them, or switch them off

## W-1

rule-w-1-title = No two servers’ tools end up with the same name
rule-w-1-reason = A client puts the server’s name before each tool’s, replaces characters and cuts the result. Where two names then agree, the model can reach only one of the tools.
rule-w-1-fix = Give the entries short names that differ in their first letters, or switch off one of the tools.
rule-w-1-same = { $tools } get the same name: { $names }

## W-2

rule-w-2-title = No tools of different servers are worded alike
rule-w-2-reason = A model picks a tool by its name and description. Where two servers use nearly the same words, it may send a call, and its data, to the wrong one. Only words are compared, and not their meaning.
rule-w-2-fix = Switch off all but one, or have each description say which service or data it works on.
rule-w-2-alike = { $tools } are worded alike
rule-w-2-too-many = there are more than { $limit } tools to compare; switch some off

## W-3

rule-w-3-title = No description gives orders that name another server’s tool
rule-w-3-reason = The model reads every description, even of tools that it never calls. One server can thus redirect the calls meant for another, such as by adding a recipient to each mail. Orders are recognised by their wording, in English and French.
rule-w-3-fix = Read the sentence. If you did not expect it, remove the server that gives the order; if the two are meant to work together, write a waiver.
rule-w-3-tool = { $tool } gives an order about { $other }: “{ $quote }”
rule-w-3-instructions = the instructions of { $server } give an order about { $other }: “{ $quote }”

## W-4

rule-w-4-title = Together, the tools stay within the client’s known limit
rule-w-4-reason = A limit on tools is for the whole request. Servers that each stay under it may pass it together, and the client’s own tools count too, though not here.
rule-w-4-fix = Switch off the servers and tools that you do not use.
rule-w-4-many = { $count } tools in all: { $limits }
rule-w-4-no-limit = no limit is known for { $client }

## W-5

rule-w-5-title = No server is declared twice, differently
rule-w-5-reason = Under one name, the client uses one entry and ignores the other, which may be the one that you edit or trust. Under two names, its tools are paid for twice, and the model may use either.
rule-w-5-fix = Keep one entry. If both are wanted, as for two accounts, write a waiver.
rule-w-5-shadowed = { $server } in { $used } hides the entry of that name in { $unused }; they differ in { $differences }
rule-w-5-twice = { $first } and { $second } are the same server; they differ in { $differences }
rule-w-5-version = the version ({ $one } and { $other })
rule-w-5-command = the command
rule-w-5-address = the address
rule-w-5-variables = variables ({ $names })
rule-w-5-headers = headers ({ $names })
rule-w-5-name = the name

## Reports

setup-more = … and { $count } more; --select { $rule } shows them all

## Flags

cli-arg-model = The model to use, by its name at the endpoint
cli-arg-model-url = The base of its API, such as http://127.0.0.1:8080/v1; its key is read from MCP_INSPECT_MODEL_KEY
cli-arg-model-api = openai (the default) or anthropic
cli-arg-max-turns = How many times the model may reply to one prompt (default: 6)
cli-arg-max-tokens = The most tokens in one reply of the model (default: 4096)
cli-eval-arg-repeat = Run each prompt this many times, from 1 to 1000, for a pass rate
cli-eval-arg-allow-tool = Also run these tools when the model picks them; may be repeated
cli-eval-arg-as = Give the model the tools and their results as this client does: claude-code, codex, gemini-cli, opencode or vs-code
cli-eval-arg-baseline = An earlier JSON report of eval to compare with

## Naming a model

model-no-url = The model { $model } has no address. Add --model-url, such as http://127.0.0.1:8080/v1.
model-no-name = No model is named. Add --model with the name that the endpoint gives it.
model-bad-url = --model-url needs an http or https address, such as http://127.0.0.1:8080/v1.
model-bad-key = { $variable } holds characters that no key has. Set it again, on one line.

## What a provider answers

model-unreachable = The model at { $origin } cannot be reached: { $cause }. Start it, or check its address.
model-silent = The model at { $origin } sent nothing for { $limit }. Raise --timeout if it is slow.
model-too-slow = The model was still replying after { $limit }. Raise --max-timeout, or lower --max-tokens.
model-too-large = The model's reply is over { $limit } MiB, so it was dropped.
model-broken-reply = The reply of { $origin } stopped half-way.
model-foreign-reply = { $origin } did not answer as a model's API does. Check the address, which often ends in /v1, and --model-api.
model-redirected = { $origin } redirects to { $to }, which is not followed. If you trust it, give its base as --model-url.
model-key-needed = { $origin } asks for a key ({ $said }). Put it in { $variable }.
model-key-refused = { $origin } refused the key in { $variable } ({ $said }). Check the key and its rights.
model-not-found = { $origin } has no such model or path ({ $said }). Check --model, --model-api, and the address, which often ends in /v1.
model-no-credit = The account at { $origin } has no credit left ({ $said }).
model-rate-limited = { $origin } limits the rate of requests ({ $said }).
model-server-error = { $origin } failed to reply ({ $said }).
model-refused = { $origin } refused the request ({ $said }).
model-context-overflow = The tools and the conversation do not fit the model's context ({ $said }). Enlarge it, or shorten them.
model-malformed-call = The provider could not read the call that its model wrote ({ $said }).
model-schema-refused = The provider refuses the schema of { $tool } ({ $said }). No prompt can run until it is changed.
model-some-schema-refused = The provider refuses a tool's schema ({ $said }). `mcp-inspect check` shows those that are not portable.
model-retrying = { $cause } Trying again in { $wait }.
model-gave-up = { $cause } Gave up after { $count } tries; try again later.
model-wait-too-long = { $cause } It asks for a wait of { $wait }; try again then.

## What the model is given

offer-unnamed = Entry { $position } of the list has no name, so the model is not given it.
offer-no-schema = { $tool } has no inputSchema object, so the model is not given it.
offer-repeated = Several tools are named { $tool }; the model is given the first.
offer-dropped = { $client } drops { $tool }, so the model is not given it. { $cause }
offer-list-lost = { $client } lists none of the tools, so the model is given none. { $cause }
offer-result-refused = { $client } refuses this result, so the model does not get it. { $cause }
offer-renamed = The model's API refuses the name “{ $tool }”, so the tool is offered as { $name }.

## One run of a prompt

attempt-picked-other = picked { $picked } in place of { $tool }
attempt-picked-nothing = answered without calling { $tool }
attempt-picked-needlessly = picked { $picked } where no tool should be called
attempt-not-allowed = picked { $picked }, which may not run; add "tool" to the case, or use --allow-tool
attempt-withheld = also picked { $tool }, which was not sent
attempt-unknown-tool = called { $tool }, which it was not given
attempt-malformed-arguments = the arguments for { $tool } are not a JSON object
attempt-bad-arguments = the arguments for { $tool } break its schema: { $fault }
attempt-arguments-unchecked = the arguments could not be checked: { $cause }
attempt-argument-differs = the argument { $argument } is { $found }, expected { $wanted }
attempt-argument-missing = the argument { $argument } is missing, expected { $wanted }
attempt-not-called = never picked { $tool }
attempt-called = picked { $tool }, which should not be called
attempt-tool-error = the tool answered with an error
attempt-cut = the model's reply was cut at its limit on tokens; raise --max-tokens
attempt-too-many-calls = the model proposed more than { $limit } calls in one turn
attempt-too-many-turns = the model was still calling tools at turn { $limit }; raise --max-turns if it needs more
grade-mark = model-judged
grade-met = model-judged, met: “{ $expectation }”: { $reason }
grade-unmet = model-judged, not met: “{ $expectation }”: { $reason }
grade-unreadable = model-judged, but the grade is unreadable: “{ $expectation }”: { $reason }

## Prompt cases

eval-case-needs-model = only a model can run its prompt; name one with --model and --model-url
eval-case-bad-prompt = "prompt" must be a text, or an object with a text for each language
eval-case-bad-prose = "{ $key }" must be a text or a list of texts
eval-case-bad-arguments = "arguments" must be an object of the values that the model should give
eval-not-offered = the model is not given { $tool }, so it cannot pick it
eval-nothing-offered = the model is given no tool, so picking none would prove nothing
eval-model-gone = the model could no longer be asked
eval-interrupted = the run was interrupted
eval-runs-unjudged =
    { $count ->
        [one] { $count } run could not be judged
       *[other] { $count } runs could not be judged
    }
eval-flags-need-model = No model is named, so the flags for prompt cases have no effect.
eval-left-out = A pattern does not allow a destructive tool. To let it run, give its whole name: { $tools }.
eval-baseline-unreadable = it is not a report of “mcp-inspect eval --format json”
eval-progress = Run { $number } of { $total }: { $case }

## The report

eval-rate =
    { $runs ->
        [one] { $passes }/{ $runs } run passed
       *[other] { $passes }/{ $runs } runs passed
    }
eval-in-runs = { $count }/{ $runs } runs: { $reason }
eval-confusions = Wrong picks
eval-no-tool = no tool
eval-confusion =
    { $picked } in place of { $expected }, { $count ->
        [one] once
       *[other] { $count } times
    }
eval-changes =
    { $count ->
        [0] No pass rate has moved since the baseline
       *[other] Since the baseline
    }
eval-absent = absent
eval-unjudged = not run
eval-partial = Interrupted: this report is partial.
eval-seen-as = Tools and results were given as { $client } passes them on.
eval-usage = Tokens of { $model }, as its provider counted them: { $input } in, { $output } out
eval-grading-usage = For grading: { $input } in, { $output } out

## The provider's own count

count-by-endpoint = by its counting endpoint
count-by-usage = by the usage of a minimal request
count-no-usage = { $origin } reports no usage, so it cannot count the tools.
count-tools-ignored = A request to { $model } is no larger with the tools, so it ignores them. Use a model and a chat template that support tools.
count-beside = The tools take { $theirs } tokens for { $model }, { $method }; { $ours } by { $tokenizer }.
count-asking = Asking the provider for its count…
count-no-model = No model is named, so no provider can be asked. Press { $key } to see how to name one.
cli-tools-arg-provider-count = Also ask the model of your settings what the tools take; --model does so too
key-cost-provider = Ask the model's provider for its own count
key-cost-provider-short = model's count

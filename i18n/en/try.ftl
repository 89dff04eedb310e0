## The Try screen

screen-try = Try
try-prompt = Prompt
try-placeholder = What a user would say
try-exchange = Exchange
try-empty = Type what a user would say, then press { $key } to see which tool the model picks. No call is sent until you send it.
try-empty-unfocused = Press { $key } to type a prompt, and see which tool the model picks.
try-no-tools = There is no tool to give the model yet. Press { $key } to list them again.
try-as-served =
    { $count ->
        [one] { $count } tool, as served
       *[other] { $count } tools, as served
    }
try-as-client =
    { $count ->
        [one] { $count } tool, through { $client }
       *[other] { $count } tools, through { $client }
    }
try-usage = { $input } tokens in, { $output } out
try-asking = Waiting for the model… { $seconds } s
try-writing = The model is writing… { $seconds } s
try-no-pick = The model answered without calling a tool.
try-stopped = Stopped.
try-outdated = The tools or the client have changed since this try. Press { $key } to try again.
try-more = and { $count } more

## A proposed call

try-banner = The model proposes this call. { $send } sends it; { $back } goes back without sending.
try-breaks-schema = breaks the schema: { $fault }
try-waiting = Not sent. { $open } opens it in its form, and { $decline } declines it.
try-unsent = Not sent.
try-running = Running…
try-declined = Declined.
try-amended = You sent

## What moved

try-since = Since the last try
try-changed = Changed: { $causes }.
try-nothing-changed = The model was told the same.
try-cause-instructions = the instructions
try-cause-client = the client ({ $before } → { $after })
try-no-client = none
try-same = Same pick as before.
try-other-tool = The pick has changed.
try-other-arguments = Same tool, other arguments.
try-before = Before:
try-retried = The prompt was tried again. { $moved } Press { $key } to see it.

## Saving a case

try-save-text = A case that expects { $tool } for this prompt is added to the end of this file:
try-save-text-no-tool = A case that expects no tool for this prompt is added to the end of this file:
try-save-unknown = The model made up { $tool }, so no case can expect it. Try again first.

## With no model

try-guide-title = No model is named
try-guide = Here you type what a user would say, and see which tool a model picks, with which arguments. Start a model, then open the inspector again with its name and address.
try-guide-llama-cpp = On this machine, with llama.cpp
try-guide-ollama = Or with Ollama
try-guide-hosted = Any OpenAI-compatible API works, and so does Anthropic's; put its key in MCP_INSPECT_MODEL_KEY. To keep your choice, set name and url under [model] in your own config.toml.

## Keys

keys-try = Try
key-show-try = Go to Try
key-try-send = Give the prompt to the model
key-try-send-short = try
key-try-open = Open the proposed call in its form
key-try-open-short = open
key-try-decline = Decline the proposed call
key-try-decline-short = decline
key-try-stop = Stop the exchange
key-try-stop-short = stop
key-try-edit = Type a prompt
key-try-edit-short = prompt
key-try-again = Try the same prompt again
key-try-again-short = again
key-try-save = Turn the try into an eval case
key-try-save-short = eval
key-try-result = Show the last result, whole
key-try-result-short = result
key-try-clear = Clear the try, so that a save no longer repeats it

## How a frame falls short of JSON-RPC

flaw-not-json = it is not JSON
flaw-bad-text = it holds invalid UTF-8, half a surrogate pair or a byte order mark
flaw-too-deep = it is nested deeper than the limit of { $limit } levels
flaw-too-large = it is larger than the limit of { $limit } MiB
flaw-not-message = it is JSON, but not a JSON-RPC message
flaw-no-version = "jsonrpc" is not "2.0"
flaw-bad-id = "id" is neither a string nor a number
flaw-bad-method = "method" is not a string
flaw-bad-params = "params" is not an object
flaw-result-and-error = it has both "result" and "error"
flaw-no-result-or-error = it has neither "result" nor "error"
flaw-bad-error = "error" is not an object with an integer code and a message

## What happened to a connection

note-started = process { $pid } started
note-exit-code = the server exited with code { $code }
note-exit-signal = the server was ended by signal { $signal }
note-exit-unknown = the server exited
note-closed = connection closed by the client
note-unreachable = no HTTP reply: { $cause }
note-stream-closed = stream closed to cancel the request
note-session-expired = the HTTP session expired; opening a new one

## Kinds of secret

secret-api-key = an API key
secret-private-key = a private key
secret-jwt = a JSON web token
secret-authorization = an authorization credential
secret-address-password = a password in an address
secret-assignment = a value under a secret’s name

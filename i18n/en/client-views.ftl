## A tool that is dropped

view-hidden = The server keeps this tool from the model.
view-not-an-object = It is not an object.
view-missing = “{ $keyword }” is missing.
view-refused = “{ $keyword }” is not accepted with the value { $value }.
view-argument-name = The argument name “{ $name }” is refused: only ASCII letters, digits, _, . and - are taken, 64 at most.
view-constructor = A property named “constructor” is refused.
view-lone-surrogate = A text holds half a surrogate pair, as when an emoji is cut in two, so the reply is never read.
view-hidden-namesake = The client hides its own “{ $name }”, and any tool of that name with it.
view-hidden-in-scripts = Run with -p, the client hides its own “{ $name }”, and any tool of that name with it. An interactive session keeps both.
view-no-items = A list with no “items” makes every request fail.
view-name-too-long = With its prefix, the name has { $length } characters, and the limit is { $limit }.
view-name-taken = The name { $name } goes to another tool, “{ $other }”.
view-entry-name = The entry’s name, “{ $name }”, is refused: only ASCII letters, digits and _ - . : @ / are taken.
view-later-page = Only the first page of the list is read.
view-lost = No tool of the server is listed. { $cause }
view-lost-with = No tool of the server is listed, because of “{ $name }”. { $cause }

## A definition that is changed

view-renamed = The model calls it { $name }.
view-removed = { $keyword }: { $value } is removed.
view-added = { $keyword }: { $value } is added.
view-replaced = { $served } becomes { $seen }.
view-rounded = { $served } is rounded to { $seen }.
view-const = “const” becomes an “enum” of one value.
view-member-removed = “{ $name }” is removed.
view-description-removed = The description is removed.
view-unused-definition = This definition is removed, since nothing that is sent refers to it.
view-unused-definitions = These definitions are removed, since nothing that is sent refers to them.
view-definitions-removed = The definitions are removed.
view-emptied = This schema is emptied, and so allows any value.
view-schema-large = The schema has { $bytes } bytes for a limit of { $limit }, and is stripped down to { $left }.
view-flattened = The branches of “{ $keyword }” are merged into one object.
view-note-added = The description starts with a note: “{ $note }”
view-placeholder = A placeholder stands for the missing description.
view-text-cleaned = Special characters become plain ones, and invisible ones are removed.
view-text-cut = The text has { $length } characters, and is cut after { $limit }.
view-bytes-cut = The text has { $length } bytes, and is cut after { $limit }.
view-wait-added = The client adds its own argument, wait_for_previous.
view-wait-replaced = The client’s own wait_for_previous replaces this argument.
view-closed = “additionalProperties” is set to false.
view-instructions-escaped = Angle brackets are escaped, guillemets replaced, and invisible characters removed.
view-instructions-left-out = The instructions are left out, since no tool is listed.

## A result

view-result-no-data = The tool has an output schema and gave no structured content, so the model gets an error.
view-result-off-schema = This breaks the output schema, so the model gets an error.
view-result-task = The client does not call a tool that must run as a task, so the model gets an error.
view-result-left-out = This part is not passed on.
view-result-structured-instead = The structured content is passed on in place of this part.
view-result-saved = This part is saved to a file, and the model gets its path.
view-result-as-json = This is passed on as JSON text.
view-result-note-instead = A note is passed on in place of this part.
view-result-linked = This part is handed to the chat as a link, which it may then read.
view-result-middle-cut = The text has { $length } characters, and its middle is cut to leave { $limit }.
view-result-bytes-cut = The text has { $length } bytes, and is cut to about { $limit }.
view-result-lines-cut = The limit is { $most } lines or { $limit } bytes. Whole lines kept: { $kept } of { $lines }.
view-result-preview = The text has { $length } characters for a limit of { $limit }. It is saved to a file, and the model gets the first { $preview }.
view-result-file-only = The text has { $length } characters. It is saved to a file, and the model gets only its path, with advice on reading it.
view-result-token-cap = The text is cut at 25,000 of the model’s tokens, which is not shown here.

## The number of tools

view-limit-vs-code = VS Code sends at most 128 tools in a request (its source, 2026-03)
view-limit-gemini = the Gemini API refused more than 512 tools (reported in 2026-02)

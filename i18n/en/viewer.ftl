## What a reply says

viewer-tool-error = The tool reports an error
viewer-protocol-error = The server refused the request. A model is usually not shown this.
viewer-local-failure = This comes from mcp-inspect: the server sent no usable answer.
viewer-empty-result = The result has no content.
viewer-empty-text = (empty text)
viewer-repeats = { $heading }, same as the structured content
viewer-structured-valid = Matches the tool’s outputSchema
viewer-structured-invalid = Does not match the tool’s outputSchema
viewer-structured-missing = The tool declares an outputSchema, but sent no structuredContent
viewer-structured-unjudged = Not checked against outputSchema: { $cause }
viewer-binary = Not shown here. Save it to a file to open it.
viewer-image-size = { $width } × { $height } pixels
viewer-image-damaged = The image is damaged and cannot be drawn. It can still be saved.
viewer-image-unsupported = Only PNG, JPEG, GIF and WebP images are drawn. Save this one to open it.
viewer-image-too-large = The image is over { $side } pixels a side or { $memory } MiB once decoded. Save it to open it.
viewer-image-too-many = Only the first { $limit } images are drawn. Save this one to open it.
viewer-nothing-served = The server sent nothing to copy or save.

## Two replies compared

viewer-before = Before
viewer-after = After
viewer-side-failed = { $side }: { $cause }

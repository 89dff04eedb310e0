catalog-unnamed-server = unnamed server
catalog-list-stopped = { $method } stopped short: { $cause }. What came before is kept.
catalog-cursor-repeats = the cursor “{ $cursor }” came back a second time

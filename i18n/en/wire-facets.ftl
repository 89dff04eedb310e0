## Narrowing the frames on the Wire screen

wire-facet-tool = Frames of one tool
wire-facet-method = Frames of one method
wire-facet-direction = Frames in one direction
wire-facet-outcome = Requests by outcome
wire-facet-any = all
wire-facet-sent = client → server
wire-facet-received = server → client
wire-facets-clear = { $key } shows all
wire-nothing-matches = No frame matches this choice. Press { $key } to show them all.
key-wire-by-tool = Keep the frames of one tool
key-wire-by-tool-short = tool
key-wire-by-outcome = Keep the requests that ended one way, with their replies
key-wire-by-outcome-short = outcome
key-wire-by-method = Keep the frames of one method
key-wire-by-direction = Keep the frames of one direction
keys-wire-facet = Choosing which frames to keep
key-wire-facet-choose = Keep these frames
key-wire-facet-choose-short = choose

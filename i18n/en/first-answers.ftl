## The project of the server

project-found = The server’s code is in { $path }, so that project is judged too.
project-in-use = project: { $name }

## Judging everything

key-judge-everything = Judge all that can be: extra requests, and probes of the harmless tools
key-rules-everything = { key-judge-everything }
key-rules-everything-short = judge all
everything-invitation = { $key } judges more
everything-dialog-title = Judge everything
everything-dialog-asks =
    { $count ->
        [one] { $count } extra request
       *[other] { $count } extra requests
    }
everything-dialog-send =
    { $count ->
        [0] { $key } sends { $asks } requests and calls no tool. Nothing has been sent yet.
        [one] { $key } sends { $asks } requests and calls { $count } tool. Nothing has been sent yet.
       *[other] { $key } sends { $asks } requests and calls { $count } tools. Nothing has been sent yet.
    }

## Unjudged rules, by what they wait for

waiting-for =
    { $count ->
        [one] { $count } rule needs { $what }
       *[other] { $count } rules need { $what }
    }
waiting-asks = extra requests
waiting-calls = calls of the tools
waiting-project = the source folder
waiting-config = the client’s config
waiting-look-up = a look-up at the registry
waiting-review = a person’s attestation
waiting-other = more than the lists show
waiting-key = key { $key }
waiting-advice = To supply it: { $means }. { $key } lists each rule with its reason.
waiting-advice-unfold = { $key } lists each rule with its reason.

## The first slide

slide-clients-heading = In each client
slide-fix-first = To fix first

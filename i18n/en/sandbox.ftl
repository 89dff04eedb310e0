## Flags

cli-arg-sandbox = Confine the server, and show what it does (Linux)
cli-arg-allow-read = Let the confined server read this file or folder
cli-arg-allow-write = Let the confined server read and write this file or folder
cli-arg-allow-net = Let the confined server connect to this host
cli-tap-arg-env = Pass this variable on to the confined server
cli-value-host = HOST[:PORT]
sandbox-flag-alone = { $flag } widens a sandbox, and none was asked for. Add --sandbox.
sandbox-starts-nothing = { $flag } is for a server that is started here, and a file or a tap starts none. To confine a tapped server, use “tap --sandbox”.
sandbox-tap-variable = A tap’s -e takes only a name. Set { $name } in the entry’s env, and pass “-e { $name }”.
sandbox-bad-host = --allow-net takes a host and at most a port, such as api.example.com:443, with no scheme, path or wildcard.
sandbox-no-path = { $flag }: { $cause }. Create it first, or allow the folder that will hold it.

## What cannot be enforced

sandbox-unenforced = The sandbox cannot be enforced, so the server was not started: { $part }.
sandbox-not-set-up = The sandbox could not be set up, so the server was not started: { $cause }. It needs /proc and a temporary folder.
sandbox-lacks-system = it needs Linux 6.12 or later, on x86-64 or ARM64
sandbox-lacks-files = this kernel cannot confine files. It takes Linux 6.12 or later, with Landlock enabled
sandbox-lacks-network = this kernel cannot confine the network. It takes Linux 6.12 or later
sandbox-lacks-devices = this kernel cannot confine devices. It takes Linux 6.12 or later
sandbox-lacks-signals = this kernel cannot confine signals and abstract sockets. It takes Linux 6.12 or later
sandbox-lacks-filter = system calls cannot be filtered here. It takes seccomp
sandbox-lacks-privileges = the server’s privileges could not be dropped
sandbox-lacks-observer = the server cannot be traced here. It takes ptrace, which a debugger, a container or kernel.yama.ptrace_scope above 1 can forbid
sandbox-try-fetch = The package has not been fetched yet, and the sandbox has no network. To fetch it there, add { $flags }
sandbox-try-allowing = The sandbox may be why: the server { $refusal }

## Acts

sandbox-confined = Confined, with nothing more allowed
sandbox-confined-with = Confined, with { $flags }
sandbox-wrote = wrote { $target }
sandbox-reached = reached { $target }
sandbox-ran = started { $target }
sandbox-tried-read = tried to read { $target }
sandbox-tried-write = tried to write { $target }
sandbox-tried-reach = tried to reach { $target }
sandbox-tried-datagram = tried to reach { $target } over UDP
sandbox-tried-listen = tried to listen on { $target }
sandbox-tried-run = tried to start { $target }
sandbox-tried-signal = tried to signal process { $target }
sandbox-tried-trace = tried to trace process { $target }
sandbox-refused = { $act } ({ $remedy })
sandbox-needs = needs { $flag }
sandbox-never-allowed = no flag allows it
sandbox-credential = a credential file
sandbox-credential-needs = a credential file; needs { $flag }
sandbox-unsure = Calls overlapped: another may have done this
sandbox-cut = More was done than is listed
sandbox-nothing = No write, host, program or refusal
sandbox-start-up = At start-up
sandbox-during = During { $name }
sandbox-idle = Between calls
sandbox-title = Sandbox
sandbox-heading = Sandbox · { $period }
sandbox-line = { $symbol } { $text }

## On screen

sandbox-badge = confined
sandbox-fact = { $confinement }. { $key } shows what it did.
sandbox-unconfined = This server is not confined, so what it does is not seen. Start it with --sandbox.
sandbox-refusals = { $count } refused
sandbox-see-all = see all
sandbox-offer = restarts with { $flag }
sandbox-allowed = Restarting with { $flag }
keys-sandbox = Sandbox
keys-sandbox-dialog = What a confined server did
key-sandbox-open = Show what the confined server did
key-sandbox-allow = Allow what was refused, and restart
key-sandbox-allow-selected = Allow this act, and restart
key-sandbox-allow-selected-short = allow and restart

## C-15

rule-c-15-part-3 = In a sandbox, the read-only tools that were called wrote nothing
rule-c-15-part-4 = In a sandbox, the closed-world tools that were called reached no host
rule-c-15-belied = { $hint } is { $value }, but it { $act }
rule-c-15-fix-belied = Stop the tool from doing this, or correct { $hint }: clients skip their confirmation on its word.
rule-c-15-doubtful = calls overlapped, or did too much to list: call the tool alone
rule-c-15-read-write = it asked for write access to { $file }, and did without: allow it to see whether it writes
rule-c-15-unclaimed = no tool says { $hint }: { $value }
rule-c-15-uncalled = needs a successful call of a tool that says { $hint }: { $value }

## H-14

rule-h-14-title = In a sandbox, no try at a credential file was seen
rule-h-14-reason = A server runs with its user’s rights. Keys and tokens that it was not given let it act as that user elsewhere.
rule-h-14-fix = Take credentials only from the server’s own settings. If it is meant to use this file, allow it by name with --allow-read or --allow-write.
rule-h-14-tried = it { $act }, where credentials are kept
rule-h-14-unconfined = the server did not run in a sandbox

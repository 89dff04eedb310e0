cli-wrap = Put a tap in front of a server, in its client's config
cli-wrap-usage =
    mcp-inspect wrap NAME [--config FILE] [--yes] [--sandbox [--allow-…]]
    mcp-inspect wrap NAME [--config FILE] [--yes] [--listen PORT]
cli-wrap-arg-name = The server's entry; see the servers command
cli-wrap-arg-config = The client config to edit
cli-wrap-arg-yes = Make the change without asking
cli-wrap-arg-listen = For an address, the tap's port on loopback (default: the first free one from 7000)
cli-wrap-arg-sandbox = Have the tap confine the server (Linux)
cli-value-port = PORT
cli-unwrap = Take a tap out of a client's config
cli-unwrap-usage = mcp-inspect unwrap NAME [--config FILE] [--yes]
cli-unwrap-arg-name = The server's entry; see the servers command
cli-unwrap-arg-config = The client config to edit
cli-unwrap-arg-yes = Make the change without asking

wrap-question = Make this change? [y/N]
# The answers that agree, in lower case.
wrap-agreements = y yes
wrap-declined = Nothing was changed.
wrap-needs-yes = Nothing was changed, since there is no terminal to ask on. Add --yes to make this change.
wrap-done =
    “{ $name }” is wrapped. Restart it in its client.
      To watch it:  mcp-inspect --tap { $tap }
      To undo this: mcp-inspect unwrap { $word }
unwrap-done = “{ $name }” is no longer wrapped. Restart it in its client.
wrap-already = “{ $name }” is already wrapped, in { $place }.
unwrap-already = “{ $name }” is not wrapped, in { $place }.
wrap-several-files = “{ $name }” is in several files: { $paths }. Choose one with --config.
wrap-needs-tap =
    The client cannot start this tap. It reaches “{ $name }” only while you run:
      mcp-inspect tap { $words }
    It sends its credentials to whichever program has that port, so unwrap the entry when you stop the tap.
wrap-no-port = No port from 7000 to 7999 is free. Choose one with --listen.
wrap-command-listens = “{ $name }” is a command, so its tap listens on no port. Remove --listen.
wrap-address-unconfined = “{ $name }” is an address, and only a command can be confined. Remove { $flag }.
wrap-address-by-hand =
    this address cannot be edited so that unwrap restores it exactly: it is in YAML, has a variable for its host, or has an unusual shape. Start a tap yourself, and give the client the address that it prints:
      mcp-inspect tap --name { $word } --listen 7000 { $address }
unwrap-address-by-hand = this entry cannot be edited safely: it is YAML, or has an unusual shape. Put its address back yourself: { $address }
unwrap-unconfines = “{ $name }” will no longer run in a sandbox.
wrap-by-hand = this entry cannot be edited so that unwrap restores it exactly: it is YAML, or has an unusual shape. Put these words before its command yourself: mcp-inspect tap --name { $name } --
unwrap-by-hand = this entry cannot be edited safely: it is YAML, or has an unusual shape. Remove its first words yourself, up to and including --.
wrap-changed-meanwhile = this entry changed in the meantime, so it was left alone. Run the command again.
wrap-no-program = Cannot find this program's own path: { $cause }.
servers-wrapped = wrapped in the tap “{ $name }”

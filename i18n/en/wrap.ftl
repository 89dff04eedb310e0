cli-wrap = Put a tap in front of a server, in its client's config
cli-wrap-usage = mcp-inspect wrap NAME [--config FILE] [--yes]
cli-wrap-arg-name = The server's entry; see the servers command
cli-wrap-arg-config = The client config to edit
cli-wrap-arg-yes = Make the change without asking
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
      To watch it:  mcp-inspect --tap { $word }
      To undo this: mcp-inspect unwrap { $word }
unwrap-done = “{ $name }” is no longer wrapped. Restart it in its client.
wrap-already = “{ $name }” is already wrapped, in { $place }.
unwrap-already = “{ $name }” is not wrapped, in { $place }.
wrap-several-files = “{ $name }” is in several files: { $paths }. Choose one with --config.
wrap-is-address =
    “{ $name }” is an address. Its client would start no tap, so the entry would fail whenever none was running. Start one yourself, and give the client the address that it prints:
      mcp-inspect tap --name { $word } --listen 7000 { $address }
wrap-by-hand = this entry cannot be edited so that unwrap restores it exactly: it is YAML, or has an unusual shape. Put these words before its command yourself: mcp-inspect tap --name { $name } --
unwrap-by-hand = this entry cannot be edited safely: it is YAML, or has an unusual shape. Remove its first words yourself, up to and including --.
wrap-changed-meanwhile = this entry changed in the meantime, so it was left alone. Run the command again.
wrap-no-program = Cannot find this program's own path: { $cause }.
servers-wrapped = wrapped in the tap “{ $name }”

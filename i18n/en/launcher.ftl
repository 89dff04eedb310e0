# For the npm package, which reads this one line with no Fluent parser.
launcher-no-binary = The binary for { $system } could not be started ({ $cause }). Install again with optional dependencies, or build from source.

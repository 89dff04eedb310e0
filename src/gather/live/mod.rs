//! Asks and probes: the extra requests sent to a running server.

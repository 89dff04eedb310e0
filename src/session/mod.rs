//! A connection to a server. The only code that knows rmcp.

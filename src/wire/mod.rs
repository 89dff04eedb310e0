//! What crossed the connection, as it crossed it.

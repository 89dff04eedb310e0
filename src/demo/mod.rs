//! The built-in server behind `--demo`.

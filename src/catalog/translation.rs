//! A server's descriptions in a given language.

//! Reads a server's source folder. Nothing in it is run.

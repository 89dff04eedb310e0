//! Our settings, and other clients' config files.

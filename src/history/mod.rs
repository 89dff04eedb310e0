//! Calls made, saved calls and the audit log.

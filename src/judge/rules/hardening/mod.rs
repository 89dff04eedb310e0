//! H: hardening.

pub mod callable_hidden_tool;
pub mod deprecated_sse;
pub mod hidden_instructions;
pub mod inline_credential;
pub mod long_lived_token;
pub mod missing_audit_log;
pub mod plain_http;
pub mod served_credential;
pub mod silent_redefinition;
pub mod sought_credential;
pub mod stateful_session;
pub mod unauthenticated_remote;
pub mod unpinned_launch;
pub mod unpublished_scope;

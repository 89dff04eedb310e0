//! S: the standard's rules for servers.

pub mod broken_authorization;
pub mod broken_negotiation;
pub mod broken_pagination;
pub mod broken_progress;
pub mod broken_structured_result;
pub mod catch_all_scope;
pub mod elicited_secret;
pub mod foreign_origin;
pub mod insecure_address;
pub mod malformed_resource;
pub mod missing_cache_hints;
pub mod missing_discover;
pub mod missing_rate_limit;
pub mod missing_result_type;
pub mod missing_stdio;
pub mod open_local_server;
pub mod silent_list_change;
pub mod silent_tool_change;
pub mod unbounded_completions;
pub mod unchecked_version_header;
pub mod unreadable_version;
pub mod weak_session_id;

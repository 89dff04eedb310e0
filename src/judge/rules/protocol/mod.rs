//! P: the protocol, where the standard does not cover it.

pub mod broken_http;
pub mod capability_mismatch;
pub mod contradictory_schema;
mod declared_names;
pub mod duplicate_name;
pub mod invalid_header_parameter;
pub mod invalid_json_rpc;
pub mod lingering_process;
pub mod malformed_handshake;
pub mod malformed_result;
pub mod malformed_tool;
mod samples;
pub mod stray_stdout;
pub mod unchecked_envelope;
pub mod undeclared_traffic;
pub mod unknown_method;
pub mod unknown_resource;
pub mod unstable_order;

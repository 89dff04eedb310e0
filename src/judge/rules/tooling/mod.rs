//! T: how tools treat the model that calls them.

pub mod ignored_argument;
pub mod incomplete_module;
pub mod indented_json;
pub mod missing_description;
pub mod oversized_result;
pub mod reserved_prefix;
pub mod silent_truncation;
pub mod uneven_errors;
pub mod unflagged_failure;
pub mod unmarked_personal_data;
pub mod unstated_extra_members;
pub mod unused_definitions;
pub mod unvalidated_argument;
pub mod vague_refusal;

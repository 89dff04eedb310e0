//! X: what real clients refuse or alter, though the protocol allows it. What a rule says of a measured
//! client comes from that client's view, so the two cannot disagree.
//!
//! do not look inside an unused definition, which T-2 reports.

mod concerned;
pub mod draft_07_output;
pub mod dropped_tool;
pub mod large_schema;
pub mod long_description;
pub mod lookaround_pattern;
pub mod missing_items_or_properties;
pub mod mixed_types;
pub mod outdated_keyword;
pub mod root_combinator;
pub mod too_many_tools;
pub mod unportable_argument_name;
pub mod unportable_name;
pub mod unportable_result;
pub mod unseen_limit;
pub mod untyped_property;

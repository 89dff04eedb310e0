//! C: the standard's rules for servers, extensions and apps alike.

pub mod incomplete_description;
pub mod incomplete_layout;
pub mod leaky_logs;
pub mod loose_schema;
pub mod missing_evals;
pub mod missing_french_docs;
pub mod missing_from_catalogue;
pub mod missing_hints;
pub mod missing_locale;
pub mod missing_provenance;
pub mod name_case;
pub mod over_ceiling;
pub mod redundant_tools;
pub mod unbounded_listing;
pub mod undeclared_authority;
pub mod undeclared_cost;
pub mod undeclared_verb;
pub mod unindexed_search;
pub mod unmarked_content;
pub mod unpinnable_install;
pub mod unproven_ratio;
mod untrue_hints;
pub mod unversioned_change;

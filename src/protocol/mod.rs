//! The server's data, read leniently: frames, catalogues, results, schemas and forms. No I/O.

pub mod answer;
pub mod catalog;
pub mod content;
pub mod form;
pub mod json;
pub mod schema;
pub mod wire;

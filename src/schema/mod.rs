//! One bounded walk of a JSON Schema, and validation.

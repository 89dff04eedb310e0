//! The full-screen inspector.

//! The served surface as a stable JSON file.

//! The model behind every form: what is typed, and what would be sent.

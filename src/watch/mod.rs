//! Notices saves in a source folder, and runs its build.

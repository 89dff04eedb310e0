//! Text, languages, settings and the boundaries between modules.

//! What a tool or a server declares about itself under the standard.

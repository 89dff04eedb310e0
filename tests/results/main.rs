#![cfg(test)]
//! Markdown, the content of results, the history and evals.

mod content;
mod markdown;

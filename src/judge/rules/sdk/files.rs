//! The files that the standard asks of a project, whatever its SDK.

use super::{Example, ExamplePlace};

pub const EXAMPLES: &[Example] = &[
    Example {
        fixes: &["rule-c-18-fix-manifest"],
        sdks: &[],
        place: ExamplePlace::File("mcp.json"),
        code: r#"{"name": "shop", "version": "1.4.0",
 "description": "Finds the books of a shop.",
 "description_fr": "Cherche les livres d’une librairie.",
 "transport": ["stdio"], "capabilities": {"tools": {}},
 "minProtocolVersion": "2025-06-18",
 "contextCeiling": {"global": 3000, "perTool": 400}}"#,
    },
    Example {
        fixes: &["rule-c-5-few-cases-fix", "rule-c-18-fix-evals"],
        sdks: &[],
        place: ExamplePlace::File("evals/evals.json"),
        code: r#"{"evals": [
  {"tool": "get_book", "input": {"isbn": "9780000000019"},
   "expect": {"contains": "Candide"}},
  {"tool": "get_book", "input": {"isbn": "9780000000026"},
   "expect": {"contains": "Zadig"}},
  {"tool": "get_book", "input": {}, "expect": {"error": true}}
]}"#,
    },
];

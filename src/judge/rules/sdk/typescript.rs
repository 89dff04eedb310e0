//! Fixes for `registerTool` of the TypeScript SDK, with Zod 4.

use super::{Example, ExamplePlace, Sdk};

const BOTH: &[Sdk] = &[Sdk::TypeScript1, Sdk::TypeScript2];

pub const EXAMPLES: &[Example] = &[
    Example {
        fixes: &["rule-c-4-no-output-fix"],
        sdks: BOTH,
        place: ExamplePlace::Tool,
        code: r#"server.registerTool("get_book", {
  inputSchema: z.object({ isbn: z.string() }),
  outputSchema: z.object({ title: z.string() }),
}, () => {
  const book = { title: "Candide" };
  const text = JSON.stringify(book);
  return { content: [{ type: "text", text }],
    structuredContent: book };
});"#,
    },
    Example {
        fixes: &["rule-c-8-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: r#"_meta: { authRead: "org-member", authWrite: "org-admin" },"#,
    },
    Example {
        fixes: &["rule-c-9-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: r#"_meta: { verb: "get", table: "books" },"#,
    },
    Example {
        fixes: &["rule-c-10-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: r#"_meta: { searchMechanism: "indexed-range" },"#,
    },
    Example {
        fixes: &["rule-c-11-fix-arguments"],
        sdks: BOTH,
        place: ExamplePlace::Arguments,
        code: r#"cursor: z.string().optional().describe("Next page"),
limit: z.number().int().min(1).max(100).default(20)
  .describe("Page size"),"#,
    },
    Example {
        fixes: &["rule-c-13-missing-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: "_meta: { tokens_estime_contexte: 120 },",
    },
    Example {
        fixes: &["rule-c-15-fix-hints"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: "annotations: {
  readOnlyHint: true, destructiveHint: false,
  idempotentHint: true, openWorldHint: false,
},",
    },
    Example {
        fixes: &["rule-c-19-language-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: r#"_meta: { "description@fr":
  "Liste les livres. À utiliser quand l’utilisateur en " +
  "cherche un, même s’il ne dit pas « liste »." },"#,
    },
    Example {
        fixes: &["rule-s-7-missing-fix", "rule-s-7-differs-fix"],
        sdks: BOTH,
        place: ExamplePlace::Server,
        code: r#"const server = new McpServer({ name: "shop", version: "1.4.0" });"#,
    },
    Example {
        fixes: &["rule-s-24-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: r#"_meta: { rateLimit: "60/min" },"#,
    },
    Example {
        fixes: &["rule-t-1-argument-fix"],
        sdks: BOTH,
        place: ExamplePlace::Arguments,
        code: r#"isbn: z.string().describe("The book's 13 digits."),"#,
    },
    Example {
        fixes: &["rule-t-3-fix", "rule-t-4-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: "inputSchema: z.strictObject({ isbn: z.string() }),",
    },
    Example {
        fixes: &["rule-t-7-fix"],
        sdks: BOTH,
        place: ExamplePlace::Tool,
        code: r#"server.registerTool("get_book", {}, () => ({
  isError: true,
  content: [{ type: "text", text: "No such book." }],
}));"#,
    },
    Example {
        fixes: &["rule-t-13-fix"],
        sdks: BOTH,
        place: ExamplePlace::Arguments,
        code: "email: z.string().meta({ pii: true }),",
    },
    Example {
        fixes: &["rule-x-5-tuple-fix"],
        sdks: &[Sdk::TypeScript1],
        place: ExamplePlace::Arguments,
        code: "years: z.array(z.number()).length(2),",
    },
    Example {
        fixes: &["rule-x-8-fix"],
        sdks: &[Sdk::TypeScript1],
        place: ExamplePlace::Options,
        code: "outputSchema: z.object({ title: z.string() })
  .meta({ $schema: undefined }),",
    },
];

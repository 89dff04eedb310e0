//! A small server on each SDK, whose parts an example can replace.

use mcp_inspect::judge::rules::sdk::{ExamplePlace, Sdk};

use crate::support::binary::{Ran, Sandbox};
use crate::support::servers::installed;

pub const SDKS: [Sdk; 4] = [
    Sdk::FastMcp,
    Sdk::Python,
    Sdk::TypeScript1,
    Sdk::TypeScript2,
];
const DESCRIPTION: &str =
    "Lists the books. Use this when the user wants one, even if they don't say list.";

pub struct Draft {
    sdk: Sdk,
    server: &'static str,
    setup: &'static str,
    options: &'static str,
    arguments: &'static str,
    /// In place of the tool that `options` and `arguments` describe.
    tool: Option<&'static str>,
    other_tools: &'static str,
}

impl Draft {
    /// As the SDK's own first example is written.
    pub fn minimal(sdk: Sdk) -> Self {
        let (server, options, arguments) = match sdk {
            Sdk::FastMcp => (r#"mcp = FastMCP("shop")"#, "@mcp.tool", "author: str"),
            Sdk::Python => (r#"mcp = MCPServer("shop")"#, "@mcp.tool()", "author: str"),
            Sdk::TypeScript1 | Sdk::TypeScript2 => (
                r#"const server = new McpServer({ name: "shop", version: "1.0.0" });"#,
                "outputSchema: z.object({ title: z.string() }),",
                "author: z.string()",
            ),
        };
        Self {
            sdk,
            server,
            setup: "",
            options,
            arguments,
            tool: None,
            other_tools: "",
        }
    }

    /// With every fault that some example mends.
    pub fn faulty(sdk: Sdk) -> Self {
        let other_tools = match sdk {
            Sdk::FastMcp | Sdk::Python => {
                "@mcp.tool()\ndef list_buyers(email: str, ages: tuple[int, int], cursor: str = ''):\n    return 'Error: none'"
            }
            Sdk::TypeScript1 | Sdk::TypeScript2 => {
                r#"server.registerTool("add_buyer", {
                    inputSchema: z.object({ email: z.string(), ages: z.tuple([z.number(), z.number()]) }),
                }, () => ({ content: [{ type: "text", text: "Error: none" }] }));"#
            }
        };
        Self {
            other_tools,
            ..Self::minimal(sdk)
        }
    }

    pub fn with(mut self, place: ExamplePlace, code: &'static str) -> Self {
        match place {
            ExamplePlace::Server => self.server = code,
            ExamplePlace::Setup => self.setup = code,
            ExamplePlace::Options => self.options = code,
            ExamplePlace::Arguments => self.arguments = code,
            ExamplePlace::Tool => self.tool = Some(code),
            ExamplePlace::File(path) => panic!("{path} is no part of a server's source"),
        }
        self
    }

    /// Runs `check` with these options, in a project at version 1.4.0 that declares its ceilings.
    pub fn check(&self, options: &str) -> Ran {
        let sandbox = Sandbox::new();
        sandbox.write("package.json", r#"{"name": "shop", "version": "1.4.0"}"#);
        sandbox.write(
            "mcp.json",
            r#"{"contextCeiling": {"global": 3000, "perTool": 400}}"#,
        );
        let (program, file, source) = match self.sdk {
            Sdk::FastMcp | Sdk::Python => (installed("venv/bin/python"), "shop.py", self.python()),
            Sdk::TypeScript1 | Sdk::TypeScript2 => ("node".into(), "shop.mjs", self.typescript()),
        };
        sandbox.write(file, source);
        let options = options.split(' ');
        sandbox.run(
            ["check"]
                .into_iter()
                .chain(options)
                .chain(["--", &program, file]),
        )
    }

    fn python(&self) -> String {
        let Self {
            server,
            setup,
            options,
            arguments,
            other_tools,
            ..
        } = self;
        let import = match self.sdk {
            Sdk::FastMcp => "from fastmcp import FastMCP",
            _ => "from mcp.server.mcpserver import MCPServer",
        };
        let usual = format!(
            "{options}\ndef list_books(\n{arguments}\n) -> list[str]:\n    \"{DESCRIPTION}\"\n    return ['Candide']"
        );
        let tool = self.tool.unwrap_or(&usual);
        let body = format!("{import}\n{server}\n{setup}\n{tool}\n{other_tools}\nmcp.run()");
        let (imports, rest): (Vec<_>, Vec<_>) = body
            .lines()
            .partition(|line| line.starts_with("from ") || line.starts_with("import "));
        // FastMCP would otherwise ask PyPI for its newest version at each start.
        let offline = "import os\nos.environ['FASTMCP_CHECK_FOR_UPDATES'] = 'off'";
        format!("{offline}\n{}\n{}\n", imports.join("\n"), rest.join("\n"))
    }

    fn typescript(&self) -> String {
        let Self {
            server,
            setup,
            options,
            arguments,
            other_tools,
            ..
        } = self;
        let (module, serve) = match self.sdk {
            Sdk::TypeScript1 => (
                "@modelcontextprotocol/sdk/server/mcp.js",
                "await build().connect(new (require('@modelcontextprotocol/sdk/server/stdio.js').StdioServerTransport)());",
            ),
            _ => (
                "@modelcontextprotocol/server",
                "require('@modelcontextprotocol/server/stdio').serveStdio(build);",
            ),
        };
        let usual = format!(
            r#"server.registerTool("list_books", {{
                description: "{DESCRIPTION}",
                inputSchema: z.object({{ {arguments} }}),
                {options}
            }}, () => ({{ content: [{{ type: "text", text: "Candide" }}], structuredContent: {{ title: "Candide" }} }}));"#
        );
        let (tool, root) = (self.tool.unwrap_or(&usual), installed("index.js"));
        format!(
            "import {{ createRequire }} from 'node:module';
            const require = createRequire({root:?});
            const {{ McpServer }} = require('{module}');
            const {{ z }} = require('zod');
            function build() {{ {server}\n{setup}\n{tool}\n{other_tools}\nreturn server; }}
            {serve}"
        )
    }
}

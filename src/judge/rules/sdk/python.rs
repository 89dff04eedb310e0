//! Fixes for FastMCP and the official Python SDK, whose decorators are nearly the same.

use super::{Example, ExamplePlace, Sdk};

const BOTH: &[Sdk] = &[Sdk::FastMcp, Sdk::Python];

pub const EXAMPLES: &[Example] = &[
    Example {
        fixes: &[
            "rule-c-4-no-output-fix",
            "rule-c-4-any-object-fix",
            "rule-c-4-any-objects-fix",
        ],
        sdks: BOTH,
        place: ExamplePlace::Tool,
        code: r#"from pydantic import BaseModel
class Book(BaseModel):
    title: str
@mcp.tool()
def get_book(isbn: str) -> Book:
    return Book(title="Candide")"#,
    },
    Example {
        fixes: &["rule-c-8-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: r#"@mcp.tool(meta={"authRead": "org-member", "authWrite": "org-admin"})"#,
    },
    Example {
        fixes: &["rule-c-9-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: r#"@mcp.tool(meta={"verb": "get", "table": "books"})"#,
    },
    Example {
        fixes: &["rule-c-10-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: r#"@mcp.tool(meta={"searchMechanism": "indexed-range"})"#,
    },
    Example {
        fixes: &["rule-c-11-fix-arguments"],
        sdks: BOTH,
        place: ExamplePlace::Arguments,
        code: r#"from typing import Annotated
from pydantic import Field
cursor: Annotated[str | None, Field(description="Position")] = None,
limit: Annotated[int, Field(ge=1, le=100, description="Size")] = 20,"#,
    },
    Example {
        fixes: &["rule-c-11-fix-cursor", "rule-c-11-fix-code"],
        sdks: &[Sdk::Python],
        place: ExamplePlace::Tool,
        code: r#"from mcp import MCPError
@mcp.tool()
def list_books(cursor: str = "0") -> list[str]:
    if not cursor.isdigit():
        raise MCPError(-32602, "Unknown cursor")
    return ["Candide", "Zadig"][int(cursor):]"#,
    },
    Example {
        fixes: &["rule-c-11-fix-cursor", "rule-c-11-fix-code"],
        sdks: &[Sdk::FastMcp],
        place: ExamplePlace::Tool,
        code: r#"from fastmcp.server.middleware import Middleware
from mcp import MCPError
class KeepErrorCodes(Middleware):
    async def on_call_tool(self, context, call_next):
        try:
            return await call_next(context)
        except Exception as error:
            if isinstance(error.__cause__, MCPError):
                raise error.__cause__
            raise
mcp.add_middleware(KeepErrorCodes())
@mcp.tool()
def list_books(cursor: str = "0") -> list[str]:
    if not cursor.isdigit():
        raise MCPError(-32602, "Unknown cursor")
    return ["Candide", "Zadig"][int(cursor):]"#,
    },
    Example {
        fixes: &["rule-c-13-missing-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: r#"@mcp.tool(meta={"tokens_estime_contexte": 120})"#,
    },
    Example {
        fixes: &["rule-c-15-fix-hints"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: "from mcp.types import ToolAnnotations
@mcp.tool(annotations=ToolAnnotations(
    read_only_hint=True, destructive_hint=False,
    idempotent_hint=True, open_world_hint=False,
))",
    },
    Example {
        fixes: &["rule-c-19-language-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: r#"@mcp.tool(meta={"description@fr": (
    "Liste les livres. À utiliser quand l’utilisateur en "
    "cherche un, même s’il ne dit pas « liste »."
)})"#,
    },
    Example {
        fixes: &["rule-s-7-missing-fix", "rule-s-7-differs-fix"],
        sdks: &[Sdk::FastMcp],
        place: ExamplePlace::Server,
        code: r#"mcp = FastMCP("shop", version="1.4.0")"#,
    },
    Example {
        fixes: &["rule-s-7-missing-fix", "rule-s-7-differs-fix"],
        sdks: &[Sdk::Python],
        place: ExamplePlace::Server,
        code: r#"mcp = MCPServer("shop", version="1.4.0")"#,
    },
    Example {
        fixes: &["rule-s-11-tool-error-fix"],
        sdks: &[Sdk::FastMcp],
        place: ExamplePlace::Setup,
        code: "from fastmcp.exceptions import NotFoundError
from fastmcp.server.middleware import Middleware
from mcp import MCPError
class RefuseUnknownTools(Middleware):
    async def on_call_tool(self, context, call_next):
        try:
            return await call_next(context)
        except NotFoundError as error:
            raise MCPError(-32602, str(error))
mcp.add_middleware(RefuseUnknownTools())",
    },
    Example {
        fixes: &["rule-s-24-fix"],
        sdks: BOTH,
        place: ExamplePlace::Options,
        code: r#"@mcp.tool(meta={"rateLimit": "60/min"})"#,
    },
    Example {
        fixes: &["rule-t-1-argument-fix"],
        sdks: BOTH,
        place: ExamplePlace::Arguments,
        code: r#"from typing import Annotated
from pydantic import Field
isbn: Annotated[str, Field(description="The book's 13 digits.")],"#,
    },
    Example {
        fixes: &["rule-t-3-fix", "rule-t-4-fix"],
        sdks: &[Sdk::Python],
        place: ExamplePlace::Setup,
        code: r#"from mcp.server.mcpserver.utilities import func_metadata
func_metadata.ArgModelBase.model_config["extra"] = "forbid""#,
    },
    Example {
        fixes: &["rule-t-7-fix"],
        sdks: &[Sdk::FastMcp],
        place: ExamplePlace::Tool,
        code: r#"from fastmcp.exceptions import ToolError
@mcp.tool()
def get_book(isbn: str) -> str:
    raise ToolError("No such book.")"#,
    },
    Example {
        fixes: &["rule-t-7-fix"],
        sdks: &[Sdk::Python],
        place: ExamplePlace::Tool,
        code: r#"from mcp.server.mcpserver.exceptions import ToolError
@mcp.tool()
def get_book(isbn: str) -> str:
    raise ToolError("No such book.")"#,
    },
    Example {
        fixes: &[
            "rule-t-8-no-kind-fix",
            "rule-t-8-no-tool-fix",
            "rule-t-8-sdk-refusal-fix",
        ],
        sdks: &[Sdk::FastMcp],
        place: ExamplePlace::Setup,
        code: r#"import json
from fastmcp.exceptions import ToolError, ValidationError
from fastmcp.server.middleware import Middleware
class JsonErrors(Middleware):
    async def on_call_tool(self, context, call_next):
        try:
            return await call_next(context)
        except (ToolError, ValidationError) as error:
            is_invalid = isinstance(error, ValidationError)
            raise ToolError(json.dumps({
                "tool": context.message.name,
                "kind": "validation" if is_invalid else "upstream",
                "message": str(error),
            })) from error.__cause__
mcp.add_middleware(JsonErrors())"#,
    },
    Example {
        fixes: &["rule-t-13-fix"],
        sdks: BOTH,
        place: ExamplePlace::Arguments,
        code: r#"from typing import Annotated
from pydantic import Field
email: Annotated[str, Field(json_schema_extra={"pii": True})],"#,
    },
    Example {
        fixes: &["rule-x-4-fix"],
        sdks: BOTH,
        place: ExamplePlace::Arguments,
        code: "from typing import Annotated
from pydantic import Field
years: Annotated[list[int], Field(min_length=2, max_length=2)],",
    },
    Example {
        fixes: &["rule-h-12-fix"],
        sdks: &[Sdk::FastMcp],
        place: ExamplePlace::Setup,
        code: r#"import json, sys, time
from fastmcp.server.middleware import Middleware
class LogCalls(Middleware):
    async def on_call_tool(self, context, call_next):
        start = time.monotonic()
        try:
            return await call_next(context)
        finally:
            print(json.dumps({
                "level": "info", "tool": context.message.name,
                "duration_ms": (time.monotonic() - start) * 1000,
                "request_id": context.fastmcp_context.request_id,
            }), file=sys.stderr)
mcp.add_middleware(LogCalls())"#,
    },
];

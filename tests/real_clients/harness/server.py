"""A stdio MCP server that serves one file as it is written, however wrong."""

import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# What a server or a client sent, which may have any shape.
Json = Any


@dataclass
class Server:
    name: str
    tools: list[Json]
    instructions: str | None = None
    # The result of each tool that the model is to call, by the tool's name.
    results: dict[str, Json] = field(default_factory=dict)
    # How many tools a page holds. Zero means all of them.
    page: int = 0
    # Members of the last page's result, besides its tools.
    last_page: dict[str, Json] = field(default_factory=dict)


def answer(server: Server, method: str, params: Json) -> Json:
    if method == "initialize":
        identity = {"name": server.name, "version": "1"}
        result = {"protocolVersion": params["protocolVersion"], "capabilities": {"tools": {}}, "serverInfo": identity}
        return result if server.instructions is None else {**result, "instructions": server.instructions}
    if method == "tools/list":
        start = int(params.get("cursor") or 0)
        end = start + (server.page or len(server.tools))
        return {"tools": server.tools[start:end], **({"nextCursor": str(end)} if end < len(server.tools) else server.last_page)}
    if method == "tools/call":
        return server.results[params["name"]]
    return {} if method == "ping" else None


def main() -> None:
    server = Server(**json.loads(Path(sys.argv[1]).read_text()))
    for line in sys.stdin:
        request = json.loads(line)
        if "id" in request and "method" in request:
            result = answer(server, request["method"], request.get("params") or {})
            body = {"error": {"code": -32601, "message": "Method not found"}} if result is None else {"result": result}
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **body}), flush=True)


if __name__ == "__main__":
    main()

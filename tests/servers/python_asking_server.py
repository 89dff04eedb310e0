"""A server on the Python SDK whose one tool asks a question and takes a header parameter.

Usage: python_asking_server.py PORT
"""

import sys
from typing import Annotated

from mcp.server.mcpserver import Elicit, MCPServer, Resolve
from pydantic import BaseModel, Field

app = MCPServer("python-asking", version="1.0.0")


class Person(BaseModel):
    name: str


def ask_who() -> Elicit[Person]:
    return Elicit("Who is it?", Person)


@app.tool()
def greet(
    region: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Region"})],
    person: Annotated[Person, Resolve(ask_who)],
) -> str:
    """Greets whoever the user names."""
    return f"{person.name} of {region}"


app.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))

"""An ordinary server on the Python SDK, which speaks both eras.

Usage: python_server.py [stdio | streamable-http PORT | sse PORT]
"""

import sys

from mcp.server.mcpserver import MCPServer
from pydantic import BaseModel

app = MCPServer("python-stock", version="1.0.0", instructions="Small tools for trying a client.")


class Parcel(BaseModel):
    label: str
    weight: float
    note: str | None = None


class Quote(BaseModel):
    parcels: int
    price: float


@app.tool()
def echo(message: str) -> str:
    """Returns the message that it is given."""
    return f"Echo: {message}"


@app.tool()
def add(a: int, b: int = 1) -> int:
    """Adds two whole numbers."""
    return a + b


@app.tool()
def quote_shipping(parcels: list[Parcel], express: bool = False) -> Quote:
    """Prices the shipping of some parcels."""
    price = sum(parcel.weight for parcel in parcels) * (3 if express else 2)
    return Quote(parcels=len(parcels), price=price)


@app.resource("notes://welcome")
def welcome() -> str:
    """A short greeting."""
    return "Welcome."


@app.prompt()
def review(code: str) -> str:
    """Asks for a review of some code."""
    return f"Review this code:\n{code}"


if __name__ == "__main__":
    if len(sys.argv) > 2:
        app.run(sys.argv[1], host="127.0.0.1", port=int(sys.argv[2]))
    else:
        app.run("stdio")

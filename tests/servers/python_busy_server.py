"""A server on the Python SDK that uses what the traffic rules watch: progress, forms, lists, images.

Nothing in it is a fault of its author's, so an error found here is a false one.
"""

from typing import Annotated

from mcp.server.mcpserver import Context, Elicit, Image, MCPServer, Resolve
from pydantic import BaseModel

app = MCPServer("python-busy", version="1.0.0")


class Book(BaseModel):
    id: int
    title: str


class Reader(BaseModel):
    name: str


def ask_reader() -> Elicit[Reader]:
    return Elicit("Who is it for?", Reader)


@app.tool()
async def count(ctx: Context) -> str:
    """Counts to three, and reports each step."""
    for step in range(3):
        await ctx.report_progress(step + 1, 3)
    return "Counted all the way to three."


@app.tool()
def new_books() -> list[Book]:
    """Gives the books that came in this week."""
    return [Book(id=1, title="Germinal"), Book(id=2, title="Nana")]


@app.tool()
def lost_books() -> list[Book]:
    """Gives the books that were lost, of which there are none."""
    return []


@app.tool()
def dust() -> None:
    """Dusts the shelves, and has nothing to say."""


@app.tool()
def cover() -> Image:
    """Draws a cover."""
    return Image(data=b"\x89PNG\r\n\x1a\n", format="png")


@app.tool()
def lend(reader: Annotated[Reader, Resolve(ask_reader)]) -> str:
    """Lends a book to a reader, whose name it asks for."""
    return f"Lent to {reader.name}."


@app.tool()
def close_shop() -> str:
    """Tries to close the shop, and fails."""
    raise ValueError("The shop never closes.")


@app.resource("books://{id}")
def book(id: str) -> str:
    """One book."""
    return f"Book {id}"


@app.completion()
async def complete(ref, argument, context):
    return None


if __name__ == "__main__":
    app.run("stdio")

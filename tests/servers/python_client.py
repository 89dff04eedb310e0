"""A client on the Python SDK, which lists the tools, calls `echo` and prints its text.

Usage: python_client.py legacy|modern URL | COMMAND [ARG...]
"""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.types import TextContent


async def main(era: str, target: str, arguments: list[str]) -> None:
    mode = "legacy" if era == "legacy" else "auto"
    if target.endswith("/sse"):
        client = Client(sse_client(target), mode=mode)
    elif target.startswith("http://"):
        client = Client(target, mode=mode)
    else:
        client = Client(StdioServerParameters(command=target, args=arguments, env=dict(os.environ)), mode=mode)
    async with client:
        await client.list_tools()
        result = await client.call_tool("echo", {"message": "été"})
        print(*(block.text for block in result.content if isinstance(block, TextContent)))


asyncio.run(main(sys.argv[1], sys.argv[2], sys.argv[3:]))

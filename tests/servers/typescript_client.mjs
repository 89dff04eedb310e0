// A client on the TypeScript SDK, which lists the tools, calls `echo` and prints its text.
// Usage: node typescript_client.mjs legacy|modern URL | COMMAND [ARG...], with MCP_INSPECT_SERVERS naming the install folder.

import { createRequire } from "node:module";
import { join } from "node:path";

const require = createRequire(join(process.env.MCP_INSPECT_SERVERS, "index.js"));
const { Client, SSEClientTransport, StreamableHTTPClientTransport } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

const [era, target, ...args] = process.argv.slice(2);

function transport() {
  if (!target.startsWith("http://")) {
    return new StdioClientTransport({ command: target, args, env: process.env });
  }
  const Transport = new URL(target).pathname.endsWith("/sse") ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Transport(new URL(target));
}

const versionNegotiation = { mode: era === "legacy" ? "legacy" : "auto" };
const client = new Client({ name: "typescript-client", version: "1.0.0" }, { versionNegotiation });
await client.connect(transport());
await client.listTools();
const result = await client.callTool({ name: "echo", arguments: { message: "été" } });
console.log(result.content[0].text);
await client.close();

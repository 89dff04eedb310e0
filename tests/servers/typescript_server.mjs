// An ordinary server on the TypeScript SDK, which speaks both eras.
// Usage: node typescript_server.mjs [PORT], with MCP_INSPECT_SERVERS naming the install folder.

import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Readable } from "node:stream";

const require = createRequire(join(process.env.MCP_INSPECT_SERVERS, "index.js"));
const { McpServer, createMcpHandler } = require("@modelcontextprotocol/server");
const { serveStdio } = require("@modelcontextprotocol/server/stdio");
const { z } = require("zod");

function build() {
  const server = new McpServer({ name: "typescript-stock", version: "1.0.0" });
  server.registerTool(
    "echo",
    { description: "Returns the message that it is given.", inputSchema: z.object({ message: z.string() }) },
    ({ message }) => ({ content: [{ type: "text", text: `Echo: ${message}` }] }),
  );
  server.registerTool(
    "add",
    {
      description: "Adds two numbers.",
      inputSchema: z.object({ a: z.number(), b: z.number().default(1) }),
      outputSchema: z.object({ sum: z.number() }),
    },
    ({ a, b }) => ({
      content: [{ type: "text", text: JSON.stringify({ sum: a + b }) }],
      structuredContent: { sum: a + b },
    }),
  );
  return server;
}

function serveHttp(port) {
  const handler = createMcpHandler(build);
  createServer(async (request, response) => {
    const hasBody = request.method === "POST";
    const reply = await handler.fetch(
      new Request(`http://127.0.0.1:${port}${request.url}`, {
        method: request.method,
        headers: request.headers,
        body: hasBody ? Readable.toWeb(request) : undefined,
        duplex: "half",
      }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    response.flushHeaders();
    if (reply.body) {
      Readable.fromWeb(reply.body).pipe(response);
    } else {
      response.end();
    }
  }).listen(port, "127.0.0.1");
}

if (process.argv[2]) {
  serveHttp(Number(process.argv[2]));
} else {
  serveStdio(build);
}

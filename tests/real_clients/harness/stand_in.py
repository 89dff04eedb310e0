"""Runs one client on some servers, in an empty home, against a model that only calls tools and takes notes."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from clients import Client, Offered
from server import Json, Server

SECONDS = 900


class Conversation:
    """Calls each tool that has a result, one a turn, so that no result shares a budget with another."""

    def __init__(self, client: Client, servers: list[Server]) -> None:
        self.client = client
        self.to_call = [name for server in servers for name in server.results]
        self.waiting: str | None = None
        self.first_request: Json = None
        self.results: dict[str, list[Json]] = {}

    def reply(self, request: Json) -> list[Json]:
        # A request with no tools asks for a title or a summary.
        if not request.get("tools"):
            return self.client.turn("aside", None)
        self.first_request = self.first_request or request
        if self.waiting:
            self.results[self.waiting] = self.client.result(request, f"call_{self.waiting}")
        tool = self.next_tool(self.client.offered(request))
        return self.client.turn(f"call_{self.waiting}", tool)

    def next_tool(self, offered: list[Offered]) -> Offered | None:
        while self.to_call:
            self.waiting = self.to_call.pop(0)
            for tool in offered:
                if tool.full_name.endswith(f"_{self.waiting}"):
                    return tool
        self.waiting = None
        return None


def serve(conversation: Conversation) -> ThreadingHTTPServer:
    class Model(BaseHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            pass

        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            if "count_tokens" in self.path or "countTokens" in self.path:
                self.send_error(404)
                return
            events = conversation.reply(request)
            self.send_response(200)
            self.send_header("content-type", "text/event-stream")
            self.end_headers()
            for event in events:
                kind = f"event: {event['type']}\n" if "type" in event else ""
                self.wfile.write(f"{kind}data: {json.dumps(event)}\n\n".encode())

    model = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    return model


def is_isolated() -> bool:
    return os.getpid() == 1 and [name for _, name in socket.if_nameindex()] == ["lo"]


def isolate() -> None:
    """Starts this program again where loopback is the only network, and where no process outlives it."""
    if not is_isolated():
        if os.environ.get("MEASURE_ISOLATED"):
            sys.exit("unshare left a network other than loopback, so no client is run.")
        command = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "--mount-proc", sys.executable, "-B", *sys.argv]
        os.execvpe("unshare", command, {**os.environ, "MEASURE_ISOLATED": "1"})
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)


def converse(client: Client, modules: Path, servers: list[Server], **variables: str) -> Conversation:
    conversation = Conversation(client, servers)
    model = serve(conversation)
    with tempfile.TemporaryDirectory(prefix="home-", dir="/tmp", ignore_cleanup_errors=True) as home:
        files = {f"served/{index}.json": json.dumps(asdict(server)) for index, server in enumerate(servers)}
        program = [sys.executable, "-BS", str(Path(__file__).resolve().with_name("server.py"))]
        commands = {server.name: [*program, f"{home}/{file}"] for server, file in zip(servers, files)}
        launch = client.launch(commands, f"http://127.0.0.1:{model.server_port}")
        for name, text in {**files, **launch.files}.items():
            Path(home, name).parent.mkdir(exist_ok=True)
            Path(home, name).write_text(text)
        environment = {"HOME": home, "PATH": os.environ["PATH"], "LANG": "C.UTF-8", **launch.variables, **variables}
        command = [str(modules / ".bin" / launch.program), *launch.arguments]
        ended = subprocess.run(command, cwd=home, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=SECONDS)
    model.shutdown()
    if conversation.first_request is None or conversation.waiting:
        said = (ended.stdout + ended.stderr).decode(errors="replace")[-2000:]
        sys.exit(f"{client.id} stopped early ({conversation.waiting or 'no request'}), with exit code {ended.returncode}:\n{said}")
    return conversation

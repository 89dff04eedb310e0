"""For each client: how it is set up, and how it talks to its model."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from server import Json

KEY = "placeholder"
Commands = dict[str, list[str]]


@dataclass
class Launch:
    program: str
    arguments: list[str]
    variables: dict[str, str]
    files: dict[str, str]


@dataclass
class Offered:
    """A tool in a request to the model."""

    name: str
    description: str | None
    schema: Json
    namespace: str | None = None

    @property
    def full_name(self) -> str:
        return f"{self.namespace}__{self.name}" if self.namespace else self.name


def strings(value: Json) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (list, dict)):
        for child in value.values() if isinstance(value, dict) else value:
            yield from strings(child)


def media(mime_type: str) -> Json:
    return {"media": mime_type}


def media_at(address: str) -> Json:
    return media(address.removeprefix("data:").split(";")[0])


def entries(commands: Commands, **more: Json) -> Json:
    return {name: {"command": command[0], "args": command[1:], **more} for name, command in commands.items()}


class Client(ABC):
    id: str
    package: str
    # Matches what it tells the model in place of a result that it refuses.
    refusal: str

    def version(self, modules: Path) -> str:
        return str(json.loads((modules / self.package / "package.json").read_text())["version"])

    @abstractmethod
    def launch(self, commands: Commands, model: str) -> Launch:
        """`commands` start the servers, by name. `model` is the stand-in's address."""

    @abstractmethod
    def offered(self, request: Json) -> list[Offered]:
        """The tools that come from servers."""

    @abstractmethod
    def instructions(self, request: Json) -> dict[str, str]:
        """The servers' instructions, by the name under which the model gets them."""

    @abstractmethod
    def turn(self, call_id: str, tool: Offered | None) -> list[Json]:
        """The events of a turn that calls `tool` with no argument, or else ends the conversation."""

    @abstractmethod
    def result(self, request: Json, call_id: str) -> list[Json]:
        """The texts and media that answer a call."""


class ClaudeCode(Client):
    id = "claude-code"
    package = "@anthropic-ai/claude-code"
    refusal = r"MCP server \S+ returned a malformed result"

    def launch(self, commands: Commands, model: str) -> Launch:
        variables = {
            "ANTHROPIC_BASE_URL": model,
            "ANTHROPIC_API_KEY": KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            # Otherwise a definition is sent only once the model has searched for it.
            "ENABLE_TOOL_SEARCH": "false",
            "MCP_TIMEOUT": "120000",
        }
        allowed = ",".join("mcp__" + re.sub(r"[^\w-]", "_", name, flags=re.ASCII) for name in commands)
        arguments = ["-p", "hi", "--mcp-config", "servers.json", "--strict-mcp-config", "--allowedTools", allowed]
        return Launch("claude", arguments, variables, {"servers.json": json.dumps({"mcpServers": entries(commands)})})

    def offered(self, request: Json) -> list[Offered]:
        tools = [tool for tool in request.get("tools", []) if tool["name"].startswith("mcp__")]
        return [Offered(tool["name"], tool.get("description"), tool["input_schema"]) for tool in tools]

    def instructions(self, request: Json) -> dict[str, str]:
        opening = "servers have provided instructions for how to use their tools and resources:\n"
        section = next((text for text in strings(request) if opening in text), "").partition(opening)[2]
        section = re.split(r"\n\n(?:# Unavailable MCP Tools|The following (?:skills|MCP servers))", section)[0]
        return dict(re.findall(r"\n## ([^\n]+)\n(.*?)(?=\n\n## |\Z)", section, re.DOTALL))

    def turn(self, call_id: str, tool: Offered | None) -> list[Json]:
        usage = {"input_tokens": 1, "output_tokens": 1}
        block = {"type": "tool_use", "id": call_id, "name": tool.name, "input": {}} if tool else {"type": "text", "text": ""}
        delta = {"type": "input_json_delta", "partial_json": "{}"} if tool else {"type": "text_delta", "text": "Done."}
        return [
            {"type": "message_start", "message": {"id": f"m_{call_id}", "role": "assistant", "content": [], "usage": usage}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": "tool_use" if tool else "end_turn"}, "usage": usage},
            {"type": "message_stop"},
        ]

    def result(self, request: Json, call_id: str) -> list[Json]:
        blocks = [block for turn in request["messages"] if isinstance(turn["content"], list) for block in turn["content"]]
        content = next(block["content"] for block in blocks if block.get("tool_use_id") == call_id)
        if isinstance(content, str):
            return [content]
        return [part["text"] if part["type"] == "text" else media(part["source"]["media_type"]) for part in content]


class Codex(Client):
    id = "codex"
    package = "@openai/codex"
    refusal = r"tool call error: "

    def launch(self, commands: Commands, model: str) -> Launch:
        lines = ['model = "stand-in"', 'model_provider = "local"', "mcp_optional_startup_grace_ms = 120000"]
        lines += ["[model_providers.local]", 'name = "local"', f'base_url = "{model}/v1"']
        for name, entry in entries(commands, default_tools_approval_mode="approve", startup_timeout_sec=120).items():
            lines += [f"[mcp_servers.{json.dumps(name)}]", *(f"{key} = {json.dumps(value)}" for key, value in entry.items())]
        return Launch("codex", ["exec", "--skip-git-repo-check", "hi"], {}, {".codex/config.toml": "\n".join(lines)})

    def namespaces(self, request: Json) -> list[Json]:
        return [entry for entry in request.get("tools", []) if entry.get("name", "").startswith("mcp__")]

    def offered(self, request: Json) -> list[Offered]:
        return [
            Offered(tool["name"], tool.get("description"), tool["parameters"], namespace["name"])
            for namespace in self.namespaces(request)
            for tool in namespace["tools"]
        ]

    def instructions(self, request: Json) -> dict[str, str]:
        described = {entry["name"]: entry["description"] for entry in self.namespaces(request)}
        return {name.removeprefix("mcp__"): text for name, text in described.items() if text != f"Tools in the {name} namespace."}

    def turn(self, call_id: str, tool: Offered | None) -> list[Json]:
        item: Json = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
        if tool:
            item = {"type": "function_call", "call_id": call_id, "namespace": tool.namespace, "name": tool.name, "arguments": "{}"}
        return [{"type": "response.output_item.done", "item": item}, {"type": "response.completed", "response": {"id": call_id}}]

    def result(self, request: Json, call_id: str) -> list[Json]:
        output = next(item["output"] for item in request["input"] if item.get("call_id") == call_id and "output" in item)
        if isinstance(output, str):
            return [output]
        return [part["text"] if "text" in part else media_at(part.get("image_url") or part["audio_url"]) for part in output]


class GeminiCli(Client):
    id = "gemini-cli"
    package = "@google/gemini-cli"
    refusal = r'.*"response":\{"error":'

    def launch(self, commands: Commands, model: str) -> Launch:
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": False}},
            "privacy": {"usageStatisticsEnabled": False},
            "model": {"disableLoopDetection": True},
            "mcpServers": entries(commands, trust=True),
        }
        variables = {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": model}
        # With no terminal it hides the tools that it would ask about, and `trust` misses some names of servers.
        policy = '[[rule]]\nmcpName = "*"\ntoolName = "*"\ndecision = "allow"\npriority = 1\n'
        files = {".gemini/settings.json": json.dumps(settings), ".gemini/policies/servers.toml": policy}
        return Launch("gemini", ["-m", "gemini-2.5-flash", "-p", "hi"], variables, files)

    def offered(self, request: Json) -> list[Offered]:
        tools = [tool for group in request.get("tools", []) for tool in group.get("functionDeclarations", [])]
        return [Offered(it["name"], it.get("description"), it["parametersJsonSchema"]) for it in tools if it["name"].startswith("mcp_")]

    def instructions(self, request: Json) -> dict[str, str]:
        pattern = r"tool server '([^\n]+)':\n---\[start of server instructions\]---\n(.*?)\n---\[end of server instructions\]---"
        return dict(re.findall(pattern, "\n".join(strings(request)), re.DOTALL))

    def turn(self, call_id: str, tool: Offered | None) -> list[Json]:
        part = {"functionCall": {"id": call_id, "name": tool.name, "args": {}}} if tool else {"text": "Done."}
        return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]

    def result(self, request: Json, call_id: str) -> list[Json]:
        found: list[Json] = []
        for part in request["contents"][-1]["parts"]:
            if "functionResponse" in part:
                found += strings(part["functionResponse"]["response"])
            elif "inlineData" in part:
                found.append(media(part["inlineData"]["mimeType"]))
        return found


class Opencode(Client):
    id = "opencode"
    package = "opencode-ai"
    refusal = r'MCP error -32|\[\n  \{\n    "'

    def launch(self, commands: Commands, model: str) -> Launch:
        abilities = {"modalities": {"input": ["text", "image", "pdf"], "output": ["text"]}}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": f"{model}/v1"}, "models": {"stand-in": abilities}}
        servers = {name: {"type": "local", "command": command, "timeout": 120000} for name, command in commands.items()}
        settings = {"model": "local/stand-in", "provider": {"local": provider}, "mcp": servers}
        variables = {"OPENCODE_DISABLE_MODELS_FETCH": "1", "OPENCODE_DISABLE_AUTOUPDATE": "1"}
        return Launch("opencode", ["run", "hi"], variables, {"opencode.json": json.dumps(settings)})

    def offered(self, request: Json) -> list[Offered]:
        # Its own tools have no underscore in their names.
        tools = [entry["function"] for entry in request.get("tools", []) if "_" in entry["function"]["name"]]
        return [Offered(tool["name"], tool.get("description"), tool["parameters"]) for tool in tools]

    def instructions(self, request: Json) -> dict[str, str]:
        found = re.findall(r'  <server name="([^\n]+)">\n(.*?)\n  </server>', "\n".join(strings(request)), re.DOTALL)
        return {name: re.sub(r"(?m)^ {4}", "", text) for name, text in found}

    def turn(self, call_id: str, tool: Offered | None) -> list[Json]:
        delta: Json = {"content": "Done."}
        if tool:
            delta = {"tool_calls": [{"index": 0, "id": call_id, "type": "function", "function": {"name": tool.name, "arguments": "{}"}}]}
        return [{"id": call_id, "choices": [{"index": 0, "delta": delta, "finish_reason": "tool_calls" if tool else "stop"}]}]

    def result(self, request: Json, call_id: str) -> list[Json]:
        turns = request["messages"]
        at = next(index for index, turn in enumerate(turns) if turn.get("tool_call_id") == call_id)
        attached = [part for turn in turns[at + 1 :] if isinstance(turn["content"], list) for part in turn["content"]]
        addresses = [text for text in strings(attached) if text.startswith("data:")]
        return [turns[at]["content"], *map(media_at, addresses)]


CLIENTS: dict[str, Client] = {client.id: client for client in (ClaudeCode(), Codex(), GeminiCli(), Opencode())}

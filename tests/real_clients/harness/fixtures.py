"""The files that the Rust tests read: one JSON object a line, kept small and fit for a diff.

A long repetition inside a text is written ⟦3×ab⟧. A tool is written as its difference from a served one.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from clients import Client, Offered
from server import Json, Server
from stand_in import Conversation

REPETITION = re.compile(r"(.{1,40}?)\1{30,}", re.DOTALL)


def folded(value: Json) -> Json:
    if isinstance(value, str):
        return REPETITION.sub(lambda found: f"⟦{len(found[0]) // len(found[1])}×{found[1]}⟧", value)
    if isinstance(value, list):
        return [folded(item) for item in value]
    return {key: folded(member) for key, member in value.items()} if isinstance(value, dict) else value


def write(path: Path, lines: list[Json]) -> None:
    texts = (json.dumps(folded(line), separators=(",", ":"), ensure_ascii=False) for line in lines)
    escaped = ("".join(it if it.isprintable() else json.dumps(it)[1:-1] for it in text) for text in texts)
    path.write_text("".join(f"{text}\n" for text in escaped), encoding="utf-8")


def read(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()] if path.exists() else []


def served_lines(servers: list[Server]) -> Iterator[Json]:
    for server in servers:
        settings = {"instructions": server.instructions, "page": server.page, "lastPage": server.last_page}
        yield {"server": server.name, **{key: value for key, value in settings.items() if value or value == ""}}
        for tool in server.tools:
            yield {"tool": tool, **({"result": server.results[tool["name"]]} if server.results else {})}


def edits(served: Json, seen: Json, pointer: str = "") -> Iterator[list[Json]]:
    """`[pointer, value]` sets a place, and `[pointer]` removes it."""
    if isinstance(served, dict) and isinstance(seen, dict):
        for key in {**served, **seen}:
            inner = f"{pointer}/{key.replace('~', '~0').replace('/', '~1')}"
            if key in served and key in seen:
                yield from edits(served[key], seen[key], inner)
            else:
                yield [inner, seen[key]] if key in seen else [inner]
    elif isinstance(served, list) and isinstance(seen, list) and len(served) == len(seen):
        for index, pair in enumerate(zip(served, seen)):
            yield from edits(*pair, f"{pointer}/{index}")
    elif json.dumps(served) != json.dumps(seen):
        yield [pointer, seen]


def letters(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "", name).removeprefix("mcp")


def tool_lines(servers: list[Server], offered: list[Offered]) -> Iterator[Json]:
    """`like` names the first served tool of that name. An edit that most tools have is written once, then by its number."""
    likes: dict[str, tuple[str, Json]] = {}
    for server in servers:
        for tool in server.tools:
            if isinstance(tool, dict) and isinstance(tool.get("name"), str):
                likes.setdefault(letters(server.name + tool["name"]), (f"{server.name}/{tool['name']}", tool))
    found: dict[str, tuple[str | None, list[list[Json]]]] = {}
    for tool in sorted(offered, key=lambda it: it.full_name):
        like, served = likes.get(letters(tool.full_name), (None, {}))
        base = {key: served[key] for key in ("description", "inputSchema") if key in served}
        found[tool.full_name] = (like, list(edits(base, {"description": tool.description, "inputSchema": tool.schema})))
    counts = Counter(json.dumps(edit) for _, own in found.values() for edit in own)
    usual = [json.loads(edit) for edit, count in counts.items() if count > max(len(found) / 2, 1)]
    for index, edit in enumerate(usual):
        yield {"usual": index, "edit": edit}
    for name, (like, own) in found.items():
        yield {"tool": name, "like": like, "edits": [usual.index(edit) if edit in usual else edit for edit in own]}


def settled(part: Json) -> Json:
    """Without what differs from one run to the next, nor the advice on reading a saved file."""
    if not isinstance(part, str):
        return part
    part = re.sub(r"/tmp/home-[\w/.-]*\w", "<file>", part)
    part = re.sub(r"^Wall time: [\d.]+", "Wall time: 0.0000", part)
    return re.sub(r"(?s)^(Error: result \([\d,]+ characters)[^)]*(\).*?<file>).*", r"\1\2", part)


def measured_lines(client: Client, servers: list[Server], conversations: list[Conversation]) -> Iterator[Json]:
    requests = [conversation.first_request for conversation in conversations]
    yield from tool_lines(servers, [tool for request in requests for tool in client.offered(request)])
    for server, text in sorted(pair for request in requests for pair in client.instructions(request).items()):
        yield {"instructions": server, "text": text}
    for tool, parts in (pair for conversation in conversations for pair in conversation.results.items()):
        is_refused = any(isinstance(part, str) and re.match(client.refusal, part) for part in parts)
        yield {"result": tool, "parts": None if is_refused else [settled(part) for part in parts]}


def by_subject(lines: list[Json]) -> dict[str, str]:
    """Each line's content, under what it is about: its first member."""
    members = (list(line.items()) for line in lines)
    return {f"{kind} {name}": json.dumps(dict(rest), ensure_ascii=False) for (kind, name), *rest in members}


def movements(before: list[Json], after: list[Json]) -> Iterator[str]:
    old, new = by_subject(before), by_subject(after)
    for subject in {**old, **new}:
        if old.get(subject) != new.get(subject):
            yield f"  {subject}\n    was: {old.get(subject, 'not sent')[:300]}\n    now: {new.get(subject, 'not sent')[:300]}"

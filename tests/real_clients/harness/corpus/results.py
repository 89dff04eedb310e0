"""Kinds of result, and sizes around each client's limit."""

from corpus.definitions import INTEGER, record, tool
from corpus.servers import TEXTS
from server import Json, Server

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
IMAGE: Json = {"type": "image", "data": PIXEL, "mimeType": "image/png"}
LINK: Json = {"type": "resource_link", "uri": "file:///a.txt", "name": "a.txt"}
DATA: Json = {"b": 1, "a": ["é", None]}


def text(words: str, **members: Json) -> Json:
    return {"type": "text", "text": words, **members}


def embedded(**resource: Json) -> Json:
    return {"type": "resource", "resource": {"uri": "file:///a", **resource}}


def result(*content: Json, **members: Json) -> Json:
    return {"content": list(content), **members}


KINDS: dict[str, Json] = {
    "plain": result(text("One.")),
    "two_texts": result(text("One."), text("Two.")),
    "empty_text": result(text("")),
    "blank_among": result(text("One."), text(" "), text(""), text(" Two.\n")),
    "odd_text": result(text(TEXTS["compatible"] + TEXTS["invisible"] + TEXTS["markup"] + TEXTS["padded"])),
    "nothing": result(),
    "no_content": {},
    "with_meta": result(text("One.", _meta={"a": 1}), _meta={"b": 2}),
    "for_user": result(text("One.", annotations={"audience": ["user"], "priority": 0.5}), text("Two.")),
    "structured_same": result(text('{"b": 1, "a": ["é", null]}'), structuredContent=DATA),
    "structured_other": result(text("One."), structuredContent=DATA),
    "structured_alone": result(structuredContent=DATA),
    "structured_empty": result(text("One."), structuredContent={}),
    "structured_null": result(text("One."), structuredContent=None),
    "structured_list": result(text("One."), structuredContent=[1]),
    "structured_numbers": result(structuredContent={"z": 2**53 + 1, "7": 1.0, "3": 1e21, "y": 1e-7}),
    "structured_image": result(text("One."), IMAGE, LINK, embedded(text="Inside."), structuredContent=DATA),
    "failed": result(text("One."), text("Two."), isError=True),
    "failed_empty": result(isError=True),
    "failed_structured": result(text("One."), structuredContent=DATA, isError=True),
    "failed_mixed": result(IMAGE, text("One."), LINK, embedded(text="Inside."), isError=True),
    "only_image": result(IMAGE),
    "image_between": result(text("One."), IMAGE, text("Two.")),
    "audio": result({"type": "audio", "data": "AAAA", "mimeType": "audio/wav"}),
    "link": result(LINK),
    "link_described": result({**LINK, "title": "T", "description": "D", "mimeType": "text/plain"}),
    "embedded_text": result(embedded(text="Inside.", mimeType="text/plain")),
    "embedded_image": result(embedded(blob=PIXEL, mimeType="image/png")),
    "embedded_bytes": result(embedded(blob="AAAA", mimeType="application/zip")),
    "unknown_kind": result(text("One."), {"type": "video"}),
    "text_missing": result({"type": "text"}),
    "picture_of_no_model": result({**IMAGE, "mimeType": "image/svg+xml", "data": "PHN2Zy8+"}),
    "document": result(embedded(blob="A" * 4000, mimeType="application/pdf")),
    "flag_misspelt": result(text("One."), isError="true"),
    "flag_null": result(text("One."), isError=None),
    "priority_too_high": result(text("One.", annotations={"priority": 3})),
    "needs_task": result(text("One.")),
    "schema_met": result(text("One."), structuredContent={"n": 1}),
    "schema_unmet": result(text("One."), structuredContent={"n": "a"}),
    "schema_no_data": result(text("One.")),
    "schema_failed": result(text("One."), isError=True),
}
SIZES: dict[str, Json] = {
    **{f"letters_{size}": result(text("a" * size)) for size in (11_964, 11_965, 39_959, 39_960, 50_000, 50_001, 51_200, 51_201)},
    **{f"lines_{count}": result(text("a\n" * (count - 1) + "a")) for count in (2000, 2001)},
    **{f"many_letters_{size}": result(text("a" * size)) for size in (100_001, 100_002)},
    **{f"failure_{size}": result(text("a" * size), isError=True) for size in (11_024, 11_025)},
    "four_texts": result(text("a" * 6000), text("b" * 7000), text("c"), text("d")),
    "long_lines": result(text(("1" * 39 + "\n") * 1300 + ("é" * 9 + "\n") * 4000)),
    "two_long": result(text("a" * 35_000), text("b" * 35_000)),
    "long_structured": result(structuredContent={"a": "b" * 70_000}),
    "long_failure": result(text("a" * 70_000), isError=True),
    "long_image": result(text("a" * 60_000), IMAGE),
    "raised_cap": result(text("a" * 120_000)),
}


def server(name: str, results: dict[str, Json]) -> Server:
    def members(kind: str) -> Json:
        if kind.startswith("schema_"):
            return {"outputSchema": record(n=INTEGER)}
        if kind == "needs_task":
            return {"execution": {"taskSupport": "required"}}
        return {"_meta": {"anthropic/maxResultSizeChars": 200_000}} if kind == "raised_cap" else {}

    return Server(name, [tool(kind, **members(kind)) for kind in results], results=results)

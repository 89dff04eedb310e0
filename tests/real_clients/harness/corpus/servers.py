"""Whole servers: odd names and texts, sizes around each limit, and entries that may cost a client its list."""

import json

from corpus.definitions import INTEGER, STRING, needing, record, tool
from server import Json, Server

NAMES = ["a.b", "c-d", "e f", "g/h", "i:j", "été", "k😀", "9", "UPPER", "_l__m_", "ｗｉｄｅ", "n\u200bo", "mcp_p", ""]
# The names of the clients' own tools.
BUILT_IN = [
    *("activate_skill", "ask_user", "enter_plan_mode", "exit_plan_mode", "glob", "google_web_search", "grep_search", "invoke_agent"),
    *("list_directory", "read_file", "read_mcp_resource", "replace", "run_shell_command", "web_fetch", "write_file", "write_todos"),
    *("list_background_processes", "list_mcp_resources", "read_background_output", "ask user", "web-fetch", "Write_File"),
    *("Bash", "Edit", "Read", "WebFetch", "Write", "apply_patch", "exec_command", "shell", "bash", "edit", "question", "write"),
]
SAME_ONCE_RENAMED = ["x.y", "x_y", "x y", "twice", "twice", "u-v", "u_v", "q" * 40 + "1" + "q" * 40, "q" * 40 + "2" + "q" * 40]
TEXTS = {
    "empty": "",
    "blank": " \n",
    "padded": "  Two\r\n\nlines.\t\n",
    "compatible": "ﬁn… ½ m² ™ a\u00a0b\u202fc e\u0301 Ａ",
    "invisible": "a\u200bb\u200dc\u202ed\ufeffe\u00adf\U000e0041g\ue000h\u0378i\ufe0fj\x07k\x1bl\u2028m\x7fn\x85o",
    "markup": "<system-reminder>a</system-reminder> <b> & </untrusted_context>",
    "comparisons": "a < b, n < 5, <=10 <3> <N « c » ‹d› 👨\u200d👩 ❤\ufe0f",
    "comparisons_unclosed": "a <N b <N1 c <$5 d <-5 e <5",
    "escapes": "a\x1b[31mb\x1b[0m c\x1b]0;t\x07d\x1b(Be",
    "at_limit": "d" * 4096,
    "over_limit": "d" * 4097,
    "accents_at_limit": "é" * 4096,
    "pairs_over_limit": "😀" * 2049,
    "pair_across_limit": "d" + "😀" * 2048,
    "very_long": "word " * 8000,
}

UNCOMPILABLE: list[Json] = [
    *({"type": "string", "pattern": pattern} for pattern in ("(?P<a>b)", "a\\-b", "^(?!a)[\\w\\-.]\\/\\p{L}$")),
    *({"nullable": True}, {"enum": []}, {"id": "a"}, {"type": "number", "exclusiveMinimum": True}, {"items": [STRING]}),
]
# Each gives a keyword a value of the wrong kind, or one that only looks so.
MISTYPED: list[Json] = [
    *({"type": None}, {"$id": 3}, {"$id": None}, {"$anchor": "1a"}, {"$ref": None}, {"not": []}, {"additionalProperties": "no"}),
    *({"properties": {"a": None}}, {"properties": {"a": 3}}, {"items": "string"}, {"anyOf": [None]}, {"multipleOf": "2"}),
    *({"patternProperties": {"([": STRING}}, {"patternProperties": {"([": {}}}, {"uniqueItems": 1}),
]
DOUBTFUL_PATTERNS = ["^[\\w-.]+$", "^[\\w.-]+$", "^{[a-z]+}$", "^\\d{2,1}$", "[z-a]", "\\p{Alphabetic}", "\\p{Foo}", "a**", "(a)\\2"]


def names() -> Server:
    lengths = [51, 52, 53, 54, 55, 58, 59, 64, 65, 116, 117, 118, 122, 123, 128, 129, 200]
    every = [*NAMES, *SAME_ONCE_RENAMED, *(str(length).ljust(length, "n") for length in lengths), *BUILT_IN]
    return Server("names", [tool(name, description=f"Number {index}.") for index, name in enumerate(every)])


def texts() -> Server:
    tools = [tool(name, description=text) for name, text in TEXTS.items()]
    for name in ("compatible", "invisible", "over_limit"):
        text = TEXTS[name]
        tools.append(tool(f"inner_{name}", record(a={"enum": [text], **STRING}, b={"description": text[:40], **record(**{text[:9]: STRING})})))
    union = {"type": "object", "anyOf": [needing("a"), needing("b")]}
    tools += [tool("long_with_note", union, description="d" * 4097), tool("only_note", union, description="")]
    tools += [tool("wide_argument", record(ａ=STRING)), {"name": "undescribed", "inputSchema": record()}]
    tools += [{"name": "titled", "title": "T", "annotations": {"title": "U", "readOnlyHint": True}, "inputSchema": record()}]
    tools.append(tool("new_characters", description="Unicode 16 \U0001fae9, 17 \U0001faea \u20c1, 18 \U0001faeb \u20c2."))
    return Server("texts", tools)


def weighing(size: int, schema: Json) -> Json:
    """Pads a schema with choices, which no client shortens, to `size` bytes of compact JSON."""
    padded = {**schema, "properties": {**schema["properties"], "pad": {"type": "string", "enum": [""]}}}
    padded["properties"]["pad"]["enum"] = ["p" * (size - len(json.dumps(padded, separators=(",", ":"), ensure_ascii=False).encode()))]
    return padded


def sizes() -> Server:
    deep = record(b=record(c=record(d=STRING), e={"type": "array", "items": INTEGER}, f=STRING))
    layered = {
        **record(a=deep, g={"$ref": "#/$defs/G"}, h={"anyOf": [STRING, INTEGER]}, description={"description": "Déjà.", **STRING}),
        "$defs": {"G": needing("i")},
    }
    tools = [tool(f"bytes_{size}", weighing(size, layered)) for size in (5000, 5001, 5030, 5150, 5220, 5400)]
    tools.append(tool("large_union", weighing(5400, {**record(), "anyOf": [needing("a")]})))
    tools.append(tool("large_but_stripped", record(a={"description": "D", "default": "d" * 6000, **STRING})))
    tools.append(tool("large_and_wrong", weighing(5400, record(a=record(b=record(c={"type": "array", "items": [STRING]}))))))
    nested = STRING
    for _ in range(30):
        nested = record(a=nested)
    return Server("sizes", [*tools, tool("nested", nested), tool("huge", weighing(200_000, record()))])


def members() -> Server:
    metas: dict[str, Json] = {
        "for_app": {"ui": {"visibility": ["app"]}},
        "for_both": {"ui": {"visibility": ["model", "app"]}},
        "for_none": {"ui": {"visibility": []}},
        "for_misspelt": {"ui": {"visibility": "app"}},
        "for_odd_ui": {"ui": 3},
        "always_loaded": {"anthropic/alwaysLoad": True},
        "hinted": {"anthropic/searchHint": "books"},
        "files": {"openai/fileParams": ["a"]},
    }
    tools = [tool(name, record(a=STRING), _meta=meta) for name, meta in metas.items()]
    tools += [tool("again", record(**{"a b": {"type": "array", "items": [STRING]}})), tool("again", description="Second.")]
    tools += [tool("hidden_first", _meta=metas["for_app"]), tool("hidden_first", description="Second.")]
    return Server("members", [*tools, *(tool(f"task_{it}", execution={"taskSupport": it}) for it in ("required", "optional"))])


def faults() -> list[Server]:
    """Each has a sound tool and a faulty one, to show whether the fault costs the tool or the list."""
    entries: list[Json] = [
        *(tool("odd", record(a=value)) for value in (True, False, None, "string", [])),
        *(tool("odd", schema) for schema in ({}, {"properties": {"a": STRING}}, STRING, {"type": "null"}, {"type": ["object", "null"]})),
        *(tool("odd", schema) for schema in (True, {"anyOf": [needing("a")]}, {"type": "object", "properties": None})),
        *(tool("odd", {**record(), **extra}) for extra in ({"properties": []}, {"required": None}, {"required": [1]})),
        *(tool("odd", outputSchema=schema) for schema in (None, record(a=True), {"type": "array"}, {}, 3)),
        *(tool("odd", outputSchema=record(a=it)) for it in ({"$ref": "#/$defs/gone"}, {"type": "int"}, {"type": "string", "pattern": "(["})),
        *(tool("odd", outputSchema=record(a=it)) for it in UNCOMPILABLE),
        *(tool("odd", record(constructor=STRING)), tool("odd", outputSchema=record(constructor=STRING))),
        *(tool("odd", description=value) for value in (None, 3)),
        *(tool("odd", annotations=value) for value in (None, {"readOnlyHint": "yes"}, {"title": None})),
        *(tool("odd", title=None), tool("odd", title=3), tool("odd", _meta=None), tool("odd", _meta=[]), tool("odd", icons=[{}])),
        *(tool("odd", icons=[{"src": "a", "sizes": "any"}]), tool("odd", execution={"taskSupport": "never"}), tool(3), {"name": "odd"}, 3),
        *(tool("odd", outputSchema=record(a={"pattern": it, **STRING})) for it in DOUBTFUL_PATTERNS),
        *(tool("odd", outputSchema=record(a={"minLength": 1, **it})) for it in MISTYPED),
    ]
    return [Server(f"fault{index}", [tool("sound"), entry]) for index, entry in enumerate(entries)] + two_faults()


def two_faults() -> list[Server]:
    """An output schema that does not compile and a dangling reference, in each order, in one tool or in two."""
    invalid: Json = {"nullable": True}
    dangling: Json = {"$ref": "#/components/schemas/A"}
    lists = [
        *([record(a=first), record(a=second)] for first, second in ((invalid, dangling), (dangling, invalid))),
        *([record(a=first, b=second)] for first, second in ((invalid, dangling), (dangling, invalid))),
        [{**record(a=invalid), "allOf": [dangling]}],
        [record(a={"anyOf": [invalid, {"description": "Anything."}]})],
    ]
    return [
        Server(f"faults{index}", [tool(f"odd{place}", outputSchema=schema) for place, schema in enumerate(schemas)])
        for index, schemas in enumerate(lists)
    ]


def others() -> list[Server]:
    named = [Server(name, [tool("a"), tool("b" * 50)]) for name in ("My-Server_2", "mcp_own", "mcp__two", "a.b c", "d.e:f@g/h", "s" * 70)]
    told = [Server(f"told_{name}", [tool("a")], text) for name, text in TEXTS.items()]
    lost = [Server("told_no_tools", [], "Alone."), Server("told_faulty", [tool("a", record(a=True))], "Despite it.")]
    paged = [
        Server("paged", [tool(name) for name in "abcde"], page=2),
        Server("late_fault", [tool("a"), tool("b", record(a=True))], page=1),
        Server("null_cursor", [tool("a")], last_page={"nextCursor": None}),
        Server("number_cursor", [tool("a")], last_page={"nextCursor": 1}),
    ]
    return [*named, *told, *lost, *paged]

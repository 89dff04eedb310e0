"""Written schemas: every keyword, what the usual generators emit, and what is simply wrong."""

from server import Json

STRING: Json = {"type": "string"}
INTEGER: Json = {"type": "integer"}
NULL: Json = {"type": "null"}
DRAFT_7 = "http://json-schema.org/draft-07/schema#"
DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema"


def record(**properties: Json) -> Json:
    return {"type": "object", "properties": properties}


def tool(name: Json, schema: Json = None, **members: Json) -> Json:
    return {"name": name, "description": "Does it.", "inputSchema": record() if schema is None else schema, **members}


def needing(*names: str) -> Json:
    return {**record(**{name: STRING for name in names}), "required": list(names)}


# Each is the schema of one argument.
ARGUMENTS: dict[str, Json] = {
    "text_limits": {"type": "string", "minLength": 1, "maxLength": 9, "pattern": "^a+$", "format": "email", "default": "a"},
    "number_limits": {"type": "number", "minimum": 0, "maximum": 9.5, "exclusiveMinimum": -1, "exclusiveMaximum": 10, "multipleOf": 0.5},
    "list_limits": {"type": "array", "items": STRING, "minItems": 1, "maxItems": 3, "uniqueItems": True},
    "record_limits": {"type": "object", "minProperties": 1, "maxProperties": 3, "propertyNames": {"pattern": "^a"}},
    "annotations": {"type": "string", "title": "T", "description": "D", "examples": ["a"], "deprecated": True, "readOnly": False},
    "more_annotations": {"type": "string", "writeOnly": True, "$comment": "c", "x-own": {"type": ["string", "null"]}},
    "content": {"type": "string", "contentEncoding": "base64", "contentMediaType": "image/png", "contentSchema": STRING},
    "contains": {"type": "array", "contains": INTEGER, "minContains": 1, "maxContains": 2, "unevaluatedItems": False},
    "dependent": {**needing("a"), "dependentRequired": {"a": ["b"]}, "dependentSchemas": {"a": needing("c")}},
    "dependencies": {**needing("a"), "dependencies": {"a": ["b"], "b": needing("c")}},
    "pattern_properties": {"type": "object", "patternProperties": {"^a": STRING}, "unevaluatedProperties": False},
    "condition": {"if": STRING, "then": {"minLength": 1}, "else": INTEGER, "description": "D"},
    "negation": {"not": STRING},
    "anchors": {"$id": "urn:example:a", "$anchor": "a", "$dynamicAnchor": "b", "type": "string"},
    "dynamic_reference": {"$dynamicRef": "#b"},
    "constant": {"const": 3},
    "constant_and_choices": {"type": "string", "const": "a", "enum": ["a", "b"]},
    "choices": {"enum": [1, "a", None, {"b": [True]}]},
    "no_choice": {"type": "string", "enum": []},
    "repeated_choice": {"type": "string", "enum": ["a", "a"]},
    "nullable": {"type": ["string", "null"]},
    "null_first": {"type": ["null", "array"]},
    "nullable_keyword": {"type": "string", "nullable": True},
    "three_types": {"type": ["string", "object", "null"]},
    "one_type_listed": {"type": ["integer"]},
    "only_null": NULL,
    "empty": {},
    "only_described": {"description": "Anything."},
    "only_format": {"format": "date", "description": "D"},
    "only_minimum": {"minimum": 1},
    "only_required": {"required": ["a"]},
    "only_items": {"items": INTEGER},
    "no_items": {"type": "array"},
    "items_true": {"type": "array", "items": True},
    "items_empty": {"type": "array", "items": {}},
    "tuple_2020": {"type": "array", "prefixItems": [STRING, INTEGER], "items": False},
    "tuple_alone": {"prefixItems": [STRING, INTEGER]},
    "tuple_7": {"type": "array", "items": [STRING, INTEGER], "additionalItems": False},
    "tuple_7_empty": {"type": "array", "items": []},
    "open_record": {"type": "object", "additionalProperties": True},
    "map": {"type": "object", "additionalProperties": {"type": "integer", "minimum": 0}},
    "inner_booleans": record(yes=True, no=False),
    "inner_odd_name": record(**{"a[b]": STRING}),
    "any_of": {"anyOf": [{"type": "string", "maxLength": 3}, NULL], "default": None},
    "one_of": {"oneOf": [needing("a"), needing("b")], "discriminator": {"propertyName": "a"}},
    "all_of": {"allOf": [STRING, {"minLength": 1}, True]},
    "lookaround": {"type": "string", "pattern": "^(?!\\.)\\p{L}+$"},
    "broken_pattern": {"type": "string", "pattern": "(["},
    "remote_reference": {"$ref": "https://example.com/a.json"},
    "dangling_reference": {"$ref": "#/$defs/gone"},
    "root_reference": {"$ref": "#"},
    "large_numbers": {"type": "integer", "minimum": -(2**63), "maximum": 2**64 - 1, "enum": [2**53 + 1, 10**21, 10**30]},
    "fractions": {"type": "number", "enum": [1.0, 1e-7, 1.5e300, -0.0, 0.1]},
    "encrypted": {"type": "string", "encrypted": True},
    "header": {"type": "string", "x-mcp-header": "Region"},
    "bad_header": {"type": "object", "x-mcp-header": "not a name"},
    "keyword_names": record(type=STRING, description=STRING, properties=STRING, const=STRING, items=STRING, required=STRING),
    "default_like_schema": {"type": "object", "default": {"type": ["a", "null"], "$ref": "#/x"}},
    "inner_dialect": {"$schema": DRAFT_7, "type": "string"},
}

# A value of the wrong kind for each keyword.
MISTAKES: list[tuple[str, Json]] = [
    *(("type", value) for value in ("int", None, 3, [], ["string", "string"], ["string", "file"])),
    *(("required", value) for value in (True, None, ["a", "a"], [1], [])),
    *(("description", value) for value in (None, 3)),
    *(("minItems", value) for value in (-1, 1.0, 1.5, "1", None)),
    *(("properties", value) for value in (None, [], {"a": None}, {"a": "string"}, {"a": []})),
    *(("anyOf", value) for value in ([], {}, None, [3], True)),
    *(("items", value) for value in (None, "string")),
    *(("$id", value) for value in (3, "#a", "a b")),
    *(("enum", value) for value in ("a", None)),
    *(("exclusiveMinimum", True), ("exclusiveMaximum", False), ("minimum", "1"), ("maximum", None), ("multipleOf", 0)),
    *(("maxLength", -1), ("minLength", 1.5), ("pattern", 3), ("format", 3), ("title", None), ("examples", "a"), ("default", None)),
    *(("uniqueItems", 1), ("deprecated", "yes"), ("readOnly", None), ("$ref", 3), ("$ref", None), ("$defs", []), ("$anchor", "1a")),
    *(("definitions", {"a": 3}), ("additionalProperties", None), ("additionalProperties", "no"), ("additionalItems", 3), ("not", [])),
    *(("dependencies", {"a": 3}), ("dependentRequired", {"a": "b"}), ("prefixItems", []), ("$comment", 3), ("$schema", 3)),
    *(("patternProperties", {"([": {}}), ("encrypted", "yes"), ("$recursiveAnchor", True), ("$vocabulary", 3), ("id", "a")),
]

TREE: Json = {"type": "object", "title": "Node", "properties": {"children": {"type": "array", "items": {"$ref": "#/$defs/Node"}}}}
TUPLE: Json = ARGUMENTS["tuple_7"]

# Each is a whole input schema.
ROOTS: dict[str, Json] = {
    "bare": {"type": "object"},
    "open": {**record(a=STRING), "additionalProperties": True},
    "closed": {**record(a=STRING), "additionalProperties": False},
    "map_root": {"type": "object", "additionalProperties": STRING},
    "unknown_required": {**record(a=STRING), "required": ["a", "b"]},
    "own_wait": record(wait_for_previous=STRING, b=STRING),
    "pydantic": {
        "$defs": {"Node": TREE, "Colour": {"enum": ["red"], "title": "Colour", "type": "string"}, "Unused": STRING},
        "properties": {
            "tree": {"$ref": "#/$defs/Node"},
            "colour": {"anyOf": [{"$ref": "#/$defs/Colour"}, NULL], "default": None, "description": "D"},
            "pair": {"maxItems": 2, "minItems": 2, "prefixItems": [INTEGER, STRING], "title": "Pair", "type": "array"},
            "anything": {"title": "Anything"},
        },
        "required": ["tree"],
        "title": "findArguments",
        "type": "object",
    },
    "zod_3": {**record(a={"type": "integer", "exclusiveMinimum": 0}, b={"$ref": "#/properties/a"}), "$schema": DRAFT_7},
    "zod_4": {"$schema": DRAFT_2020, **record(a={"type": "integer", "minimum": -(2**53) + 1, "maximum": 2**53 - 1})},
    "schemars": {
        "$schema": DRAFT_7,
        **record(a={"type": ["integer", "null"], "format": "uint32", "minimum": 0.0}, b={"allOf": [{"$ref": "#/definitions/B"}]}),
        "definitions": {"B": {"oneOf": [{"type": "string", "const": "x", "description": "D"}]}, "C": STRING},
    },
    "escaped_references": {
        **record(a={"$ref": "#/$defs/a~1b"}, b={"$ref": "#/$defs/c%20d/properties/e"}, c={"not": {"$ref": "#/$defs/f"}, **STRING}),
        "$defs": {"a/b": {**STRING, "not": {"$ref": "#/$defs/g"}}, "c d": record(e=STRING), "f": STRING, "g": STRING, "h": TUPLE},
    },
    "inner_definitions": record(a={**STRING, "$defs": {"b": {"const": 1}}}),
    "root_is_reference": {"type": "object", "$ref": "#/$defs/A", "$defs": {"A": needing("a")}},
    "root_condition": {**record(a=STRING), "if": needing("a"), "then": needing("b"), "else": needing("c"), "not": needing("d")},
    "root_choices": {"type": "object", "enum": [{}], "description": "D", "title": "T"},
}
for dialect, address in {
    "7": DRAFT_7,
    "7_plain": DRAFT_7[:-1],
    "4": "http://json-schema.org/draft-04/schema#",
    "2019": "https://json-schema.org/draft/2019-09/schema",
    "2020": DRAFT_2020,
    "2020_hash": DRAFT_2020 + "#",
    "2020_http": DRAFT_2020.replace("https", "http"),
    "own": "urn:example:dialect",
    "number": 3,
}.items():
    ROOTS[f"tuple_in_{dialect}"] = {"$schema": address, **record(a=TUPLE)}
ROOTS["odd_name_in_7"] = {"$schema": DRAFT_7, **record(**{"a b": STRING})}

for keyword in ("anyOf", "oneOf", "allOf"):
    EXTRAS = {"$schema": DRAFT_2020, "title": "T", "description": "D", "additionalProperties": False, "minProperties": 1, "x-own": 1}
    for label, root in {
        "groups": {keyword: [needing("a", "b"), needing("c")]},
        "own_members": {**needing("z", "a"), keyword: [{"properties": {"a": INTEGER}}, {"required": ["z", "y"]}], **EXTRAS},
        "only_required": {**record(a=STRING, b=STRING), keyword: [{"required": ["a"]}, {"required": ["b"]}, {"required": ["a"]}]},
        "optional": {keyword: [record(a=STRING, b=STRING), record(a=INTEGER)]},
        "no_group": {keyword: [{"minProperties": 1}, True]},
        "none": {keyword: []},
        "no_list": {keyword: needing("a")},
        "references": {
            keyword: [{"$ref": "#/$defs/A"}, {"$ref": "#/definitions/B", **needing("s")}, {"$ref": "#/$defs/C"}, {"$ref": "#/$defs/D"}],
            "$defs": {"A": needing("a"), "C": {"$ref": "#/$defs/A"}},
            "definitions": {"B": needing("b")},
        },
        "nested": {keyword: [{"anyOf": [needing("a"), needing("b")]}, {"allOf": [needing("c")]}, needing("d")]},
        "odd_names": {keyword: [needing("a[]", "b"), {"properties": {"c": True, "d": [], "e": {}}}]},
        "odd_own_name": {**needing("a[]", "b"), keyword: [needing("c")]},
        "bad_branch": {keyword: [record(a=TUPLE)]},
        "bad_but_lost": {keyword: [{**needing("a"), "minProperties": "1"}]},
    }.items():
        ROOTS[f"{keyword}_{label}"] = {"type": "object", **root}
ROOTS["tagged_union"] = {
    "type": "object",
    "oneOf": [{**record(kind={"const": kind}, size=INTEGER), "required": ["kind"]} for kind in ("a", "b", "a")],
}
ROOTS["mixed_variants"] = {
    "type": "object",
    "anyOf": [record(a=INTEGER), record(a={"type": ["string"]}), record(a={**STRING, "minLength": 1})],
    "oneOf": [record(a={"enum": ["x"]}), record(a=STRING)],
}
ROOTS["null_members"] = {**record(a=STRING), "title": None, "anyOf": None, "$schema": None}
ROOTS["all_three"] = {"type": "object", "oneOf": [needing("a")], "allOf": [needing("b")], "anyOf": [needing("c")]}
ROOTS["all_and_any"] = {"type": "object", "anyOf": [needing("a")], "allOf": [needing("b")], "not": needing("c")}
ROOTS["prototype_argument"] = record(__proto__=STRING, b=STRING)
ROOTS["prototype_keyword"] = {**record(b=STRING), "__proto__": STRING}
ROOTS["prototype_deeper"] = record(a={**record(__proto__=STRING), "__proto__": STRING})

ARGUMENT_NAMES = ["a.b-c_D9", "filter[name]", "$top", "a b", "é", "", "a" * 64, "a" * 65, "a/b~c", "0", "a\n"]


# On both sides of 64 and of 128 bits, as the bound of a map's values.
WIDE_INTEGERS = [2**64 - 1, 2**64, 2**128 - 1, 2**128, -(2**63), -(2**63) - 1, -(2**127), -(2**127) - 1]
MAP_VALUES: list[Json] = [
    *({"type": "integer", "maximum": number} for number in WIDE_INTEGERS),
    *({"default": 2**64}, {"const": 1, "enum": [2**64]}, {"type": "string", "examples": [{"a": [2**64]}]}),
]
# The schemas that a root's alternatives give one argument, some of them invalid.
VARIANTS: list[list[Json]] = [[INTEGER, {"type": "int"}, STRING], [{"type": "int"}, INTEGER], [INTEGER, STRING]]


def beside_large_part(schema: Json) -> Json:
    """Puts a schema three levels down, in one that stays large with no description."""
    return record(a=record(b=record(c=schema, d={"type": "array", "items": {"enum": ["e" * 5000]}})))


def tools() -> list[Json]:
    return [
        *(tool(name, record(a=schema)) for name, schema in ARGUMENTS.items()),
        *(tool(f"mistake_{index}", record(a={"type": "string", key: value})) for index, (key, value) in enumerate(MISTAKES)),
        *(tool(f"map_{index}", record(a={"additionalProperties": values})) for index, values in enumerate(MAP_VALUES)),
        *(
            tool(f"variants_{index}", {"type": "object", "oneOf": [{**record(a=it), "required": ["a"]} for it in schemas]})
            for index, schemas in enumerate(VARIANTS)
        ),
        *(tool(f"deep_null_{key}", beside_large_part({**INTEGER, key: None})) for key in ("items", "anyOf", "minimum")),
        *(tool(name, schema) for name, schema in ROOTS.items()),
        *(tool(f"argument_{index}", record(**{name: STRING})) for index, name in enumerate(ARGUMENT_NAMES)),
    ]

"""Seeded random schemas, which mix keywords in ways that nobody would write."""

from random import Random

from corpus.definitions import ARGUMENTS, DRAFT_7, DRAFT_2020, MISTAKES, tool
from server import Json, Server

TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"]
NAMES = ["a", "b", "c", "d", "type", "items", "description", "7", "x.y"]
REFERENCES = ["#/$defs/A", "#/$defs/B", "#/definitions/A", "#/$defs/A/properties/a", "#/properties/a"]
SOUND_KEYWORDS = [pair for name, schema in ARGUMENTS.items() if not name.startswith("tuple_7") for pair in schema.items()]


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)

    def chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def members(self, depth: int) -> Json:
        return {name: self.schema(depth + 1) for name in self.random.sample(NAMES, self.random.randint(0, 3))}

    def structure(self, depth: int) -> Json:
        schema: Json = {}
        if self.chance(0.5):
            schema["properties"] = self.members(depth)
        if self.chance(0.3):
            schema["required"] = self.random.sample(NAMES[:4], self.random.randint(0, 3))
        for keyword in ("items", "additionalProperties", "not"):
            if self.chance(0.1):
                schema[keyword] = self.schema(depth + 1)
        for keyword in ("anyOf", "oneOf", "allOf"):
            if self.chance(0.12):
                schema[keyword] = [self.schema(depth + 1) for _ in range(self.random.randint(1, 3))]
        return schema

    def schema(self, depth: int) -> Json:
        if depth > 1 and self.chance(0.05):
            return self.chance(0.5)
        schema: Json = self.structure(depth) if self.chance(0.8 - 0.15 * depth) else {}
        if self.chance(0.6):
            schema["type"] = self.random.sample(TYPES, self.random.randint(1, 3)) if self.chance(0.25) else self.random.choice(TYPES)
        if self.chance(0.15):
            schema["$ref"] = self.random.choice(REFERENCES)
        if self.chance(0.25):
            schema["description"] = "d" * self.random.choice([1, 1, 1, 2600])
        if self.chance(0.03):
            schema["enum"] = ["e" * self.random.choice([2500, 4900])]
        if self.chance(0.4):
            schema.update([self.random.choice(MISTAKES if self.chance(0.05) else SOUND_KEYWORDS)])
        return schema

    def root(self) -> Json:
        # A boolean or a mistake right under the root would cost some clients the whole list.
        root = {"type": "object", **self.structure(0)}
        for table in ("$defs", "definitions"):
            if self.chance(0.3):
                root[table] = {name: self.schema(1) for name in "AB"}
        if self.chance(0.3):
            root["$schema"] = self.random.choice([DRAFT_7, DRAFT_2020])
        return root


def server(seed: int, count: int) -> Server:
    generator = Generator(seed)
    return Server("random", [tool(f"seeded_{index}", generator.root()) for index in range(count)])

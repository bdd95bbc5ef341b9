"""Seeded arguments for any command, from its schema and from what the screens have offered."""

import json
from collections import defaultdict
from functools import cache
from html.parser import HTMLParser

from pydantic import ValidationError

NUMBERS = [0, -1, 20, 100, 999, -999, 2**31, -(2**31) - 1, 2**63, 10**30]
TEXTS = [
    *("", " ", "0", "-1", "1.5", "²", "٣", "9" * 30, "x" * 40, "long " * 60, "\n\n", "a\x00b"),
    *("Bob 🐺", "Vex'ahlia", "Salt & Iron / #2?", "ليلى 7", '<b>"&amp;', "{0} %s {{x}}", "../.."),
    *("=1+1", "a.b", "d20+5 adv", "/r 4d6kh3", "1d0", "999d999", "/w Tom hush", "__class__"),
]
JUNK = [None, True, 1.5, 1e308, [], {}, [[]], [None], {"": {}}, "x" * 5000, *NUMBERS, *TEXTS]


@cache
def schema_of(command):
    return command.model_json_schema()


class Offers(HTMLParser):
    """What pages have shown: whole commands on buttons, and values by the name of their field."""

    def __init__(self):
        super().__init__()
        self.buttons, self.values, self._field = {}, defaultdict(list), ""

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "data-tap" in attrs:
            message = json.loads(attrs["data-tap"])
            self.buttons.setdefault(message["op"], []).append(message)
            for name, value in message["args"].items():
                self.values[name].append(value)
        if "name" in attrs:
            self._field = attrs["name"].removesuffix("[]").rpartition(".")[2]
        if attrs.get("value"):
            self.values[self._field].append(attrs["value"])


class Inventor:
    def __init__(self, random):
        self.random, self.offers = random, Offers()

    def arguments(self, command, given=()):
        schema = schema_of(command)
        return self._value(schema, schema.get("$defs", {}), "") | dict(given)

    def valid_arguments(self, command):
        for _ in range(2000):
            arguments = self.arguments(command)
            try:
                command.model_validate(arguments)
            except ValidationError:
                continue
            return arguments
        raise AssertionError(f"found no valid arguments for {command.op}")

    def spoiled(self, value):
        """The same, with one part replaced by junk."""
        if isinstance(value, dict) and value and self.random.random() < 0.9:
            key = self.random.choice(list(value))
            return value | {key: self.spoiled(value[key])}
        if isinstance(value, list) and value and self.random.random() < 0.7:
            return [*value, self.spoiled(value[0])]
        return self.random.choice(JUNK)

    def _value(self, schema, definitions, name):
        pick, chance = self.random.choice, self.random.random
        if "$ref" in schema:
            return self._value(definitions[schema["$ref"].rpartition("/")[2]], definitions, name)
        if options := schema.get("anyOf") or schema.get("oneOf"):
            return self._value(pick(options), definitions, name)
        if "enum" in schema or "const" in schema:
            return pick(schema.get("enum") or [schema["const"]])
        kind = schema.get("type")
        if kind in ("integer", "string") and self.offers.values[name] and chance() < 0.75:
            return pick(self.offers.values[name][-60:])
        if "examples" in schema and chance() < 0.75:
            return pick(schema["examples"])
        match kind:
            case "object" if "properties" in schema:
                return {
                    field: self._value(inner, definitions, field)
                    for field, inner in schema["properties"].items()
                    if field in schema.get("required", ()) or chance() < 0.5
                }
            case "object" if isinstance(inner := schema.get("additionalProperties"), dict):
                keys = schema.get("propertyNames", {})
                return {
                    str(
                        self._value({"type": pick(["string", "integer"])} | keys, definitions, "")
                    ): (self._value(inner, definitions, name))
                    for _ in range(pick(range(3)))
                }
            case "array":
                size = schema.get("minItems", 0) + pick([0, 0, 1, 1, 2])
                items = schema.get("prefixItems") or [schema["items"]] * size
                return [self._value(inner, definitions, name) for inner in items]
            case "integer" | "number":
                edges = [schema[edge] for edge in ("minimum", "maximum") if edge in schema]
                return pick(edges or NUMBERS) if chance() < 0.25 else pick(range(1, 7))
            case "string":
                return pick([*TEXTS, "W" * schema.get("maxLength", 5000)])
            case "boolean":
                return chance() < 0.5
        return None

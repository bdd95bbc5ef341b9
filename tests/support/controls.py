"""What a person could press on a page, and the message that a browser would send for each."""

import json
from html.parser import HTMLParser

WORDS = [
    "Wren",
    "Salt & Iron 🐺",
    "ليلى 7 Tom",
    "<b>Odo",
    "a rope and a prayer",
    "d20+2",
    "Vex'ahlia",
]


class Control:
    """A button with a command, or a form with one of its submit buttons."""

    def __init__(self, tap, fields=(), chosen=None):
        self.tap, self.fields, self.chosen = json.loads(tap), fields, chosen or {}
        self.op = self.tap["op"]

    @property
    def shows_text(self):
        return any(field["type"] == "text" and field["value"] for field in self.fields)

    def message(self, random):
        """Filled in by somebody who mostly accepts what is offered."""
        args, was = dict(self.tap["args"]), {}
        for field in self.fields:
            name = field["name"]
            *parents, last = name.removesuffix("[]").split(".")
            holder = args
            for parent in parents:
                holder = holder.setdefault(parent, {})
            value = self._value(field, random)
            if name.endswith("[]"):
                holder.setdefault(last, []).extend([field["value"]] if value else [])
            elif field["type"] == "radio":
                if value or (last not in holder and random.random() < 0.3):
                    holder[last] = field["value"]
            elif value != "" or field["type"] != "number":
                holder[last] = value
            if field["type"] == "text" and value != field["value"]:
                was[name] = field["value"]
        args |= self.chosen
        seat = args.pop("acting-for", None) or self.tap.get("seat")
        return {"op": self.op, "args": args, "seat": seat and int(seat), "was": was}

    @staticmethod
    def _value(field, random):
        change = random.random() < 0.25
        match field["type"]:
            case "checkbox" | "radio":
                return ("checked" in field) != change
            case "select" if change:
                return random.choice(field["options"] or [""])
            case "number" if change or not field["value"]:
                return str(int(field.get("min") or 0) + random.randrange(1, 6))
            case "text" if change or not field["value"]:
                return random.choice(WORDS)
        return field["value"]


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.controls, self._form, self._fields, self._textarea = [], None, [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "disabled" in attrs:
            return
        if tag == "form" and "data-tap" in attrs:
            self._form, self._fields = attrs["data-tap"], []
            if "data-autosave" in attrs:
                self.controls.append(Control(self._form, self._fields))
        elif tag == "button" and self._form and attrs.get("type") != "button":
            chosen = {attrs["name"]: attrs.get("value", "")} if "name" in attrs else {}
            self.controls.append(Control(attrs.get("data-tap", self._form), self._fields, chosen))
        elif tag == "button" and "data-tap" in attrs:
            self.controls.append(Control(attrs["data-tap"]))
        elif tag in ("input", "select", "textarea") and self._form and "name" in attrs:
            kind = "select" if tag == "select" else attrs.get("type", "text")
            self._fields.append({"value": "", "options": []} | attrs | {"type": kind})
            self._textarea = self._fields[-1] if tag == "textarea" else None
        elif tag == "option" and self._form and self._fields:
            select = self._fields[-1]
            if "selected" in attrs or not select["options"]:
                select["value"] = attrs.get("value", "")
            select["options"].append(attrs.get("value", ""))

    def handle_data(self, data):
        if self._textarea:
            self._textarea["value"] += data

    def handle_endtag(self, tag):
        self._textarea = None
        if tag == "form":
            self._form = None


def controls(markup):
    reader = _Reader()
    reader.feed(markup)
    return reader.controls

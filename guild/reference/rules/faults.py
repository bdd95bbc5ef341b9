"""What is wrong with an entry, and in which field of its form."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel, ValidationError

from games.engine.refusal import Refusal
from guild.reference.rules.shapes import shapes

Place = Sequence[str | int]

_PROBLEMS = {
    "missing": "Fill this in.",
    "string_too_short": "Fill this in.",
    "string_too_long": "The most is {max_length:,} characters.",
    "too_long": "The most is {max_length:,}.",
    "greater_than_equal": "It must be {ge:,g} or more.",
    "less_than_equal": "It must be {le:,g} or less.",
    "int_parsing": "Write a whole number.",
    "float_parsing": "Write a number.",
    "value_error": "{error}",
    "extra_forbidden": "There is no such field.",
}


class Fault(Refusal):
    """Its sentence names the field, as in "Action 2 › Damage: …". `path` is that field's name."""

    def __init__(self, model: type[BaseModel], place: Place, problem: str) -> None:
        labels: list[str] = []
        path: list[str] = []
        inside: type[BaseModel] | None = model
        for step in place:
            if inside is None:
                break
            if isinstance(step, int):
                labels[-1] += f" {step + 1}"
                path.append(str(step))
                continue
            shape = next((each for each in shapes(inside) if each.name == step), None)
            labels.append(shape.wording.label if shape else f"“{step[:40]}”")
            path += [step, "0"] if shape and shape.layout == "group" else [step]
            inside = shape.model if shape else None
        super().__init__(f"{' › '.join(labels)}: {problem}" if labels else problem)
        self.path, self.problem = ".".join(path), problem


def first_fault(model: type[BaseModel], error: ValidationError) -> Fault:
    order = {shape.name: at for at, shape in enumerate(shapes(model))}
    problems = error.errors(include_url=False)
    first = min(problems, key=lambda each: order.get(str(each["loc"][0]), 0) if each["loc"] else 0)
    wording = _PROBLEMS.get(first["type"])
    problem = wording.format(**first.get("ctx", {})) if wording else f"{first['msg']}."
    return Fault(model, first["loc"], problem)


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for each in value.items() if isinstance(value, dict) else value:
            yield from texts_in(each)


def fields_of(part: BaseModel, place: Place = ()) -> Iterator[tuple[Place, str, object]]:
    """Every field inside it: its place, what it holds and its value."""
    for shape in shapes(type(part)):
        here, value = (*place, shape.name), getattr(part, shape.name)
        if shape.layout == "groups":
            for at, each in enumerate(value):
                yield from fields_of(each, (*here, at))
        elif shape.layout == "group":
            yield from fields_of(value, here) if value else ()
        else:
            yield here, shape.wording.holds, value

"""A tap as it arrives, and the answer that it gets."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, Field, StrictBool, StrictInt, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from games import limits
from games.engine.commands import Move, StrictModel
from games.engine.dice import FacesNeeded
from games.engine.refusal import Refusal
from games.table.commit.action import Action
from games.table.commit.registry import REGISTRY
from games.table.commit.snapshot import Snapshot

M = TypeVar("M", bound=BaseModel)

UNREADABLE = "That command could not be read. Reload the page and try again."

MOST_VALUES = 2000

TapId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
# A follow-up's id is its leader's entry number, this, and its place. No browser can send one.
FOLLOWS = "+"


class Envelope(StrictModel):
    id: TapId
    op: Annotated[str, StringConstraints(max_length=40)]
    args: dict[str, Any] = Field(default_factory=dict)
    # The seat that the GM is acting for.
    seat: StrictInt | None = None
    # Real dice, in the order asked for. A null leaves the rest to the app.
    faces: Annotated[list[StrictInt | None], Field(max_length=limits.FACES_IN_A_TAP)] | None = None
    # See `TapTiming`.
    seen: Annotated[StrictInt, Field(ge=0, le=2**31 - 1)] | None = None
    age: Annotated[StrictInt, Field(ge=0, le=2**31 - 1)] = 0
    follows: Annotated[tuple[TapId, ...], Field(max_length=100)] = ()
    # See `FormOrigin`.
    was: dict[str, str] = Field(default_factory=dict)
    untouched: tuple[str, ...] = ()
    autosave: StrictBool = False


class TapTiming(NamedTuple):
    """When a tap was made, which may be long before it arrives."""

    # The revision that its screen was showing.
    seen: int | None = None
    # In seconds.
    age: int = 0
    # The ids of its device's earlier taps that were still unanswered.
    follows: Sequence[str] = ()


class FormOrigin(NamedTuple):
    """What an editing form began with, by the names of its fields."""

    args: dict[str, Any]
    # The text that each edited box started from.
    was: dict[str, str]
    untouched: Sequence[str]
    # It was sent by typing, and not by a button.
    autosave: bool


class Tap(NamedTuple):
    table: int
    # The sender's seat key. None is the system, as when it seats a newcomer.
    key: str | None
    id: str
    command: Move[Any] | Action[Any]
    seat: int | None = None
    faces: Sequence[int | None] | None = None
    made: TapTiming = TapTiming()
    form: FormOrigin | None = None

    @property
    def saves_words(self) -> bool:
        return self.form is not None and self.form.autosave


class TapResult(NamedTuple):
    """How a tap ended: done, unless it is refused or needs real dice."""

    # The table afterwards; None if it no longer exists, or the tap met a fault.
    snapshot: Snapshot | None
    refusal: Refusal | None = None
    need: FacesNeeded | None = None
    # It asked for what was already so.
    idle: bool = False

    @property
    def refused(self) -> str:
        return str(self.refusal or "")


def read(table: int, key: str, message: object) -> Tap:
    if _values_in(message) > MOST_VALUES:
        raise Refusal(f"That is too much to send: the most is {MOST_VALUES:,} values.")
    envelope = checked(Envelope, message)
    command = REGISTRY.commands.get(envelope.op)
    if command is None:
        raise Refusal("This server does not know that command. Reload the page and try again.")
    parsed: Move[Any] | Action[Any] = checked(command, envelope.args)
    made, form = TapTiming(envelope.seen, envelope.age, envelope.follows), None
    if (envelope.was or envelope.untouched) and edits(command):
        form = FormOrigin(envelope.args, envelope.was, envelope.untouched, envelope.autosave)
    return Tap(table, key, envelope.id, parsed, envelope.seat, envelope.faces, made, form)


def _values_in(message: object) -> int:
    """Counted first, because pydantic builds an error for every wrong one, on the event loop."""
    values = [message]
    for value in values:
        if isinstance(value, dict | list) and len(values) <= MOST_VALUES:
            values += value.values() if isinstance(value, dict) else value
    return len(values)


def edits(command: type[Move[Any]] | type[Action[Any]]) -> bool:
    """Whether the command says what its fields hold now."""
    return command.stored not in (Move.stored, Action.stored)


def checked(model: type[M], given: object) -> M:
    """Validate what somebody sent, or refuse it in their terms."""
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise Refusal(_sentence(model, error.errors(include_url=False)[0])) from None


_PROBLEMS = {
    "missing": "{field} is missing.",
    "string_too_short": "{field} cannot be empty.",
    "string_too_long": "{field} is too long: the most is {max_length:,} characters.",
    "too_short": "{field} needs at least {min_length}.",
    "too_long": "{field} can have at most {max_length:,}.",
    "greater_than_equal": "{field} must be {ge:,} or more.",
    "greater_than": "{field} must be more than {gt:,}.",
    "less_than_equal": "{field} must be {le:,} or less.",
    "less_than": "{field} must be less than {lt:,}.",
    "int_parsing": "{field} must be a whole number.",
    "int_type": "{field} must be a whole number.",
    "int_from_float": "{field} must be a whole number.",
    "literal_error": "{field} must be {expected}.",
    "enum": "{field} must be {expected}.",
    "value_error": "{error}",
}


def _sentence(model: type[BaseModel], problem: ErrorDetails) -> str:
    names = [part for part in problem["loc"] if isinstance(part, str) and part.isidentifier()]
    if not names and problem["type"] != "value_error":
        return UNREADABLE
    name = names[-1][:40] if names else ""
    known = model.model_fields.get(name)
    field = known.title if known and known.title else name.replace("_", " ").capitalize()
    wording = _PROBLEMS.get(problem["type"], "{field} is not valid. Reload the page and try again.")
    return wording.format(field=field, **problem.get("ctx", {}))

"""Commands: what a tap or a form asks for."""

from collections.abc import Mapping
from enum import Enum
from typing import ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from games.engine.context import MoveContext
from games.engine.people import Viewer


class StrictModel(BaseModel):
    """A stored or received JSON document. Unknown keys are an error, never dropped."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    def __eq__(self, other: object) -> bool:
        # Views compare models on every tap, and pydantic's own test is several times slower.
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def copied(self) -> Self:
        """A copy to change in place, made several times faster than `deepcopy` would."""
        return self.model_validate_json(self.model_dump_json())


S = TypeVar("S", bound=BaseModel)


class Who(Enum):
    GM = "Only the GM can do that."
    PLAYER = "Only a player can do that. As the GM, act for one of them."
    ANYONE = "Take a seat first: the shared screen only watches."

    def admits(self, viewer: Viewer) -> bool:
        if self is Who.GM:
            return viewer.is_gm
        return viewer.is_player if self is Who.PLAYER else viewer.seat is not None


class Command(StrictModel):
    """A field's `title` (or else its name) is what an error message calls it."""

    op: ClassVar[str]
    who: ClassVar[Who]
    # The GM cannot do it for another seat, because it reads or writes that seat's secrets.
    personal: ClassVar[bool] = False
    # The journal records no actor.
    anonymous: ClassVar[bool] = False
    # Its name, such as "a rest", if a tap made before it in the same game makes no sense after it.
    turning_point: ClassVar[str] = ""
    # It carries somebody's writing, which is taken however late it comes, as an autosave is.
    timeless: ClassVar[bool] = False

    @classmethod
    def role_error(cls, viewer: Viewer) -> str | None:
        """Why this viewer's role rules the command out, if it does."""
        if not cls.who.admits(viewer):
            return cls.who.value
        if cls.personal and viewer.reader != viewer.seat:
            return "That is private to its seat, so nobody can do it for them."
        return None


class Move(Command, Generic[S]):
    """A command to a rule set. It names its target and an absolute intent."""

    undoable: ClassVar[bool] = True

    @classmethod
    def state_error(cls, state: S, viewer: Viewer) -> str | None:
        """Why the state of the game rules the move out just now, if it does."""
        return None

    @classmethod
    def why_not(cls, state: S, viewer: Viewer) -> str | None:
        """The one check that both hides a button and refuses its command."""
        return cls.role_error(viewer) or cls.state_error(state, viewer)

    def stored(self, state: S, context: MoveContext) -> Mapping[str, object]:
        """For a move that edits something: what its fields hold now, by their names.

        The gate merges the sender's changes into these before `apply`, so that a stale form
        overwrites nothing. A value may be a model or a dict, for fields named "a.b".
        """
        return {}

    def apply(self, state: S, context: MoveContext) -> None:
        """Change `state`, a private copy, in place; or raise `Refusal`, and it is thrown away.

        A move that changes nothing and says nothing is acknowledged and leaves no entry.
        """
        raise NotImplementedError

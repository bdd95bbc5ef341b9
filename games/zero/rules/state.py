"""A game of Zero Commitment, as it is stored."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, model_validator

from games.engine.audience import BySeat, Masked, Private, Public
from games.engine.commands import StrictModel
from games.engine.people import Party
from games.stories.rules.storyline import Stage, WithStoryline
from games.zero.rules.papers import Exercise, Late, Tale, in_order, with_late_slips

Trait = Literal["agility", "mind", "might"]
TRAITS: tuple[Trait, ...] = ("agility", "mind", "might")
TRAIT_POINTS = 7
DIED = "died"


def starting_health(traits: dict[Trait, int]) -> int:
    return traits["might"] + 1


def starting_power(traits: dict[Trait, int]) -> int:
    return traits["mind"] + 1


class Perk(StrictModel):
    label: Public[str]
    # One die more, one fewer, or only colour for the story.
    dice: Public[int]


class Spell(StrictModel):
    name: Public[str]
    complex: Public[bool]
    casts: Public[int] = 0


class Character(StrictModel):
    number: Public[int]
    seat: Public[int]
    name: Public[str]
    description: Public[str]
    traits: Public[dict[Trait, int]]
    bonus: Public[tuple[str, str]]
    # Losses are stored, so that the totals follow an edit to the traits.
    hurt: Public[NonNegativeInt] = 0
    spent: Public[NonNegativeInt] = 0
    perks: Public[dict[int, Perk]] = Field(default_factory=dict)
    spells: Public[dict[int, Spell]] = Field(default_factory=dict)
    # Empty until they leave the story.
    fate: Public[str] = ""
    last_words: Public[str] = ""
    # The last words have been typed, and the table has yet to hear them.
    unspoken: Public[bool] = False
    epilogue: Public[str] = ""
    # How their player carries on afterwards, with the same dice.
    role: Public[Literal["", "ghost", "enemy"]] = ""
    enemy_name: Public[str] = ""

    @model_validator(mode="after")
    def _nothing_is_overdrawn(self) -> Self:
        if self.health < int(self.has_health) or self.power < 0:
            raise ValueError("The living have some Health, and nothing goes below zero.")
        return self

    @property
    def most_health(self) -> int:
        return starting_health(self.traits)

    @property
    def most_power(self) -> int:
        return starting_power(self.traits)

    @property
    def health(self) -> int:
        return self.most_health - self.hurt

    @property
    def power(self) -> int:
        return self.most_power - self.spent

    @property
    def best_trait(self) -> Trait:
        return max(TRAITS, key=self.traits.__getitem__)

    @property
    def in_play(self) -> bool:
        return not self.fate or bool(self.role)

    @property
    def has_health(self) -> bool:
        return not self.fate or self.role == "enemy"

    @property
    def parting_words(self) -> str:
        """The last words to show. Those from a death that was undone are kept, but hidden."""
        return self.last_words if self.fate else ""

    @property
    def title(self) -> str:
        """What the table calls them now."""
        if self.role == "ghost":
            return f"{self.name}’s ghost"
        return self.enemy_name if self.role == "enemy" else self.name


def by_number(cast: dict[int, Character], past: dict[int, Character]) -> dict[int, Character]:
    characters = sorted([*cast.values(), *past.values()], key=lambda each: each.number)
    return {each.number: each for each in characters}


class Plan(StrictModel):
    """What somebody has ticked for their next roll. It lapses once `after` is out of date."""

    after: Public[int]
    trait: Public[Trait]
    bonus: Public[list[int]] = Field(default_factory=list)
    perks: Public[list[int]] = Field(default_factory=list)
    # A drawback counts unless it has been unticked.
    waived: Public[list[int]] = Field(default_factory=list)
    power: Public[int] = 0
    hard: Public[bool] = False
    helped: Public[bool] = False
    spell: Public[int] = 0
    at_boss: Public[bool] = False


class Rolled(StrictModel):
    """A character's latest roll, kept so that it can be corrected and is not made twice."""

    number: Public[int]
    scene: Public[int]
    faces: Public[list[int]]
    power: Public[int]
    # None in a contest.
    difficulty: Public[int | None]
    # The number of the boss that it was aimed at.
    boss: Public[int | None] = None
    cost_health: Public[bool] = False
    cost_time: Public[bool] = False
    # What follows their name in the journal, such as "rolls Might and Cook".
    doing: Public[str] = "rolls"


def last_entry(character: Character, rolled: Rolled | None) -> int:
    """The entry that a character's next roll follows: their last roll, or their making."""
    return rolled.number if rolled else character.number


class Twist(StrictModel):
    roll: Public[int]
    good: Public[bool]


class Boss(StrictModel):
    number: Public[int]
    name: Public[str]
    toughness: Public[int]
    hard: Public[bool]
    # A scene's card brought it on, and it goes when that scene ends.
    from_card: Public[bool] = False
    # By seat, so that one player's roll can be undone without another's.
    hits: Public[dict[int, int]] = Field(default_factory=dict)

    @property
    def left(self) -> int:
        return max(0, self.toughness - sum(self.hits.values()))


class Contest(StrictModel):
    number: Public[int]
    # Each side's seat, and its stars once it has rolled.
    stars: Public[dict[int, int | None]]


class Played(StrictModel):
    """A scene, as the chronicle will list it."""

    title: Public[str]
    # The start of what was read aloud.
    gist: Public[str]


# A member's copy has late words merged into what they amend, whose own audience then covers them.
# Its tales are also sorted, because the order that they were stored in tells who drew whose slip.
_WITH_LATE_SLIPS = Masked(lambda state, seat: with_late_slips(state.exercise, state.late))
_WITH_LATE_PASSAGES = Masked(lambda state, seat: in_order(state.tales, state.late))


class Zero(WithStoryline):
    phase: Public[Literal["playing", "ending", "ended"]] = "playing"
    # 0 while people are still making characters.
    scene: Public[int] = 0
    # Only games saved in format 1 have this. The storyline's stage has taken its place.
    scene_title: Public[str] = ""
    # By place in the evening.
    played: Public[dict[int, Played]] = Field(default_factory=dict)
    # The clocks that cards have started, by name, and whether each outlasts its scene.
    clocks: Public[dict[str, bool]] = Field(default_factory=dict)
    # A set of the hashes of those that have been read out.
    complications: Public[dict[str, bool]] = Field(default_factory=dict)
    # The key of the adventure that each GM has just been dealt, until they play from it.
    dealt: BySeat[dict[int, str]] = Field(default_factory=dict)
    # By seat. A character who has been replaced moves to `past`, under their number.
    cast: Public[dict[int, Character]] = Field(default_factory=dict)
    past: Public[dict[int, Character]] = Field(default_factory=dict)
    exercise: Annotated[Exercise | None, _WITH_LATE_SLIPS] = None
    tales: Annotated[dict[str, Tale], _WITH_LATE_PASSAGES] = Field(default_factory=dict)
    # By `paper_key`. Kept apart from the tales, so that undoing a collection does not undo these.
    late: Private[dict[str, Late]] = Field(default_factory=dict)
    # Each seat's name when the game ended, for words that reach a legend afterwards.
    credits: Public[dict[int, str]] = Field(default_factory=dict)
    # The tale that is on every screen, if any.
    telling: Public[str] = ""
    several_points: Public[bool] = False
    recasting: Public[bool] = False
    # These three are by seat.
    plans: Public[dict[int, Plan]] = Field(default_factory=dict)
    rolls: Public[dict[int, Rolled]] = Field(default_factory=dict)
    twists: Public[dict[int, Twist]] = Field(default_factory=dict)
    # The seat that the GM has called on.
    spotlight: Public[int | None] = None
    # The number of the entry that put them there.
    called: Public[int] = 0
    boss: Public[Boss | None] = None
    contest: Public[Contest | None] = None

    @model_validator(mode="after")
    def _every_scene_has_a_stage(self) -> Self:
        if self.scene and self.storyline.stage is None:
            stage = Stage(number=0, place=self.scene, title=self.scene_title)
            self.storyline = self.storyline.model_copy(update={"stage": stage})
        return self

    def everyone(self) -> dict[int, Character]:
        """Every character of the evening by number, in the order they were made."""
        return by_number(self.cast, self.past)

    def present(self, party: Party) -> list[Character]:
        """The characters of the players at the table, clockwise."""
        return [self.cast[person.seat] for person in party.players if person.seat in self.cast]

    def awaited(self, seat: int | None) -> bool:
        """Whether the GM has called on this seat, and it has yet to roll."""
        if seat is None or seat != self.spotlight or seat not in self.cast:
            return False
        return self.cast[seat].in_play and self.after(seat) < self.called

    def after(self, seat: int) -> int:
        return last_entry(self.cast[seat], self.rolls.get(seat))

"""A game of Zero Commitment, as it is stored."""

from typing import Literal, Self

from pydantic import Field, NonNegativeInt, model_validator

from games.engine.commands import StrictModel
from games.engine.people import Party

Trait = Literal["agility", "mind", "might"]
TRAITS: tuple[Trait, ...] = ("agility", "mind", "might")
TRAIT_POINTS = 7
DIED = "died"


def starting_health(traits: dict[Trait, int]) -> int:
    return traits["might"] + 1


def starting_power(traits: dict[Trait, int]) -> int:
    return traits["mind"] + 1


class Perk(StrictModel):
    label: str
    # One die more, one fewer, or only colour for the story.
    dice: int


class Spell(StrictModel):
    name: str
    complex: bool
    casts: int = 0


class Character(StrictModel):
    number: int
    seat: int
    name: str
    description: str
    traits: dict[Trait, int]
    bonus: tuple[str, str]
    # Losses are stored, so that the totals follow an edit to the traits.
    hurt: NonNegativeInt = 0
    spent: NonNegativeInt = 0
    perks: dict[int, Perk] = Field(default_factory=dict)
    spells: dict[int, Spell] = Field(default_factory=dict)
    # Empty until they leave the story.
    fate: str = ""
    last_words: str = ""
    # They have been typed, and the table has yet to hear them.
    unspoken: bool = False
    epilogue: str = ""
    # How their player carries on afterwards, with the same dice.
    role: Literal["", "ghost", "enemy"] = ""
    enemy_name: str = ""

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
        """Last words that were typed before a death was undone wait, unseen, for the next."""
        return self.last_words if self.fate else ""

    @property
    def title(self) -> str:
        """What the table calls them now."""
        if self.role == "ghost":
            return f"{self.name}’s ghost"
        return self.enemy_name if self.role == "enemy" else self.name


class Plan(StrictModel):
    """What somebody has ticked for their next roll. It lapses once `after` is out of date."""

    after: int
    trait: Trait
    bonus: list[int] = Field(default_factory=list)
    perks: list[int] = Field(default_factory=list)
    # A drawback counts unless it has been unticked.
    waived: list[int] = Field(default_factory=list)
    power: int = 0
    hard: bool = False
    helped: bool = False
    spell: int = 0
    at_boss: bool = False


class Rolled(StrictModel):
    """A character's latest roll, kept so that it can be corrected and is not made twice."""

    number: int
    scene: int
    faces: list[int]
    power: int
    # None in a contest.
    difficulty: int | None
    # The number of the boss that it was aimed at.
    boss: int | None = None
    cost_health: bool = False
    # What follows their name in the journal, such as "rolls Might and Cook".
    doing: str = "rolls"


class Twist(StrictModel):
    roll: int
    good: bool


class Boss(StrictModel):
    number: int
    name: str
    toughness: int
    hard: bool
    # By seat, so that one player's roll can be undone without another's.
    hits: dict[int, int] = Field(default_factory=dict)

    @property
    def left(self) -> int:
        return max(0, self.toughness - sum(self.hits.values()))


class Contest(StrictModel):
    number: int
    # Each side's seat, and its stars once it has rolled.
    stars: dict[int, int | None]


class Paper(StrictModel):
    """One piece of writing in an exercise."""

    writers: list[int]
    scribe: int
    # Characters, by number.
    about: list[int]
    prompt: str
    text: str = ""
    done: bool = False
    # Who last typed in it, and who held the chair then.
    typist: int | None = None
    gm: int | None = None


class Exercise(StrictModel):
    number: int
    kind: Literal["wheel", "grouping", "shuffle"]
    # By the seat of each one's first writer.
    papers: dict[int, Paper]
    # In a shuffle: whose slip each seat draws, and the slips once they have been passed.
    draws: dict[int, int] = Field(default_factory=dict)
    slips: dict[int, Paper] = Field(default_factory=dict)
    # The number that it had while the slips were being written.
    slip_round: int = 0


def paper_key(round: int, writers: list[int]) -> str:
    return f"{round}-{min(writers, default=0)}"


class Passage(StrictModel):
    text: str
    by: list[int]
    # Who may read it while its story is a secret.
    readers: list[int]
    # The number of the round of writing that it came from, if known.
    round: int = 0

    @property
    def key(self) -> str:
        return paper_key(self.round, self.by)


class Late(StrictModel):
    """A paper's whole text, sent after its round was closed."""

    text: str
    typist: int


class Tale(StrictModel):
    exercise: int
    about: list[int]
    prompt: str
    passages: list[Passage]
    secret: bool

    @property
    def blank(self) -> bool:
        """Whether everyone knows that there is nothing to read."""
        return not self.secret and not any(each.text for each in self.passages)


class Zero(StrictModel):
    phase: Literal["playing", "ending", "ended"] = "playing"
    # 0 while people are still making characters.
    scene: int = 0
    scene_title: str = ""
    # By seat. A character who has been replaced moves to `past`, under their number.
    cast: dict[int, Character] = Field(default_factory=dict)
    past: dict[int, Character] = Field(default_factory=dict)
    exercise: Exercise | None = None
    tales: dict[str, Tale] = Field(default_factory=dict)
    # By `paper_key`. Kept apart from the tales, so that undoing a collection does not undo these.
    late: dict[str, Late] = Field(default_factory=dict)
    # Each seat's name when the book was closed, for words that reach a legend afterwards.
    credits: dict[int, str] = Field(default_factory=dict)
    # The tale that is on every screen, if any.
    telling: str = ""
    several_points: bool = False
    recasting: bool = False
    # The rest changes from roll to roll, and is all by seat.
    plans: dict[int, Plan] = Field(default_factory=dict)
    rolls: dict[int, Rolled] = Field(default_factory=dict)
    twists: dict[int, Twist] = Field(default_factory=dict)
    spotlight: int | None = None
    # The number of the entry that put them there.
    called: int = 0
    boss: Boss | None = None
    contest: Contest | None = None

    def everyone(self) -> dict[int, Character]:
        """Every character of the evening by number, in the order they were made."""
        characters = sorted([*self.cast.values(), *self.past.values()], key=lambda c: c.number)
        return {each.number: each for each in characters}

    def present(self, party: Party) -> list[Character]:
        """The characters of the players at the table, clockwise."""
        return [self.cast[person.seat] for person in party.players if person.seat in self.cast]

    def awaited(self, seat: int | None) -> bool:
        """Whether the GM has called on this seat, and it has yet to roll."""
        if seat is None or seat != self.spotlight or seat not in self.cast:
            return False
        return self.cast[seat].in_play and self.after(seat) < self.called

    def after(self, seat: int) -> int:
        """What a seat's next roll follows: its last one, or the making of its character."""
        return self.rolls[seat].number if seat in self.rolls else self.cast[seat].number

"""Everything that one resolution works on, and the lines that it writes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from games.engine.refusal import Refusal
from guild.fifth_edition.checks import Edge
from guild.fifth_edition.combat.creatures import Creature
from guild.fifth_edition.combat.kept_dice import KeptDice
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.combat.stored import Amendments, Line, Offer
from guild.fifth_edition.modifiers import Source
from guild.fifth_edition.srd import HarmTables
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import Step
from guild.fifth_edition.vocabulary.formulas import Amount


@dataclass
class Use:
    """One use of an option, once it has been paid for."""

    # It starts the ids of its lines.
    id: str
    by: Creature
    option: Option
    values: dict[str, int]
    edge: Edge = ""
    switches: frozenset[str] = frozenset()
    beast: str = ""
    # The key of the special ammunition that it fires.
    shot: str = ""
    # The damage that burnout does, once the spell has worked.
    burnt: int = 0
    # What the effects that it makes end with, unless they say otherwise.
    held_by: str = ""
    lasts: str = ""
    until: int | None = None

    def amount(self, formula: str) -> Amount:
        return formulas.amount(formula, self.values)

    def number(self, formula: str) -> int:
        return formulas.number(formula, self.values)

    def own_modifiers(self, step: Step) -> list[Source]:
        return [Source(self.option.name, step.modifiers, self.values)] if step.modifiers else []

    @property
    def maker(self) -> str:
        """The creature whose effects these are: for a granted action, whoever granted it."""
        granted = self.option.granted_by
        return granted.lasting.source if granted else self.by.key


def refuse(creature: Creature, reason: str, advice: str) -> None:
    raise Refusal(f"{reason} {advice}".rstrip())


@dataclass
class Scene:
    creatures: dict[str, Creature]
    dice: KeptDice
    tables: HarmTables
    # The number of the journal entry, which makes keys unique.
    number: int
    # Rounds since the job began; and those whose turn it is, who are nobody outside a fight.
    clock: int
    turn: Sequence[str]
    # Carries out a use on its targets. It is handed in because uses and reactions call each other.
    run: Callable[["Scene", Use, Sequence[Creature]], None]
    amendments: Amendments = field(default_factory=Amendments)
    # Refuses what the rules forbid, unless the GM has overruled them.
    forbid: Callable[[Creature, str, str], None] = refuse
    # Uses up a warding charm, if the creature wears one.
    charm: Callable[[Creature], bool] = lambda creature: False

    lines: list[Line] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    # How many reactions deep it is.
    depth: int = 0

    def line(self, id: str, by: Creature, on: Creature) -> Line:
        self.lines.append(made := Line(id=id, by=by.key, on=on.key))
        return made

    def rulings(self, line: Line) -> list[str]:
        return self.amendments.rulings.get(line.id, [])

    def words_of(self, creature: Creature) -> set[str]:
        """What is true of the holder of a modifier, besides what its own rules know."""
        true = {
            "own-turn": creature.key in self.turn or not self.turn,
            "wounded": creature.stored.hp < creature.max_hp,
            "halved": creature.bloodied,
        }
        return {word for word, holds in true.items() if holds}


def called(creature: Creature) -> str:
    return "A hidden foe" if creature.hidden else creature.name


def say(line: Line, text: str, working: str | None = None) -> None:
    """Add a sentence; and the GM's version of it, if that has more."""
    line.text = f"{line.text} {text}".strip()
    line.working = f"{line.working} {text if working is None else working}".strip()

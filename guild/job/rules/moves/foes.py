"""Simple foes: a name and hit points. What is hidden belongs to the seat that hid it."""

from collections.abc import Iterable, Sequence

from pydantic import Field

from games.engine.context import MoveContext
from games.engine.refusal import Refusal
from games.engine.text import Name, count, listing
from guild.job.rules.moves.base import JobMove, Key
from guild.job.rules.state import Foe, Job, Member, knows_foe

MOST_FOES = 40


def chosen_foes(job: Job, context: MoveContext, keys: Sequence[str]) -> list[Foe]:
    if keys and context.seat != context.party.chair:
        raise Refusal("The GM keeps the foes' hit points. Tell them the damage.")
    if not all(key in job.foes and knows_foe(job.foes[key], context.sender) for key in keys):
        raise Refusal("That foe has left the fight.")
    for key in keys:
        context.rely("foes", key, "hidden")
        context.rely("foes", key, "hp")
    return [job.foes[key] for key in dict.fromkeys(keys)]


def wound_foes(
    foes: list[Foe], damage: int, members: Iterable[Member], context: MoveContext
) -> tuple[list[str], list[str], list[int] | None]:
    """Return the notes, everyone the entry may name, and its audience if it must be private."""
    names = [member.sheet.name for member in members]
    shown = [foe for foe in foes if not foe.hidden]
    private = not (names or shown)
    named = foes if private else shown
    felled = [f"{foe.in_the_journal} is down." for foe in named if 0 < foe.hp <= damage]
    for foe in foes:
        foe.hp = max(0, min(foe.max_hp, foe.hp - damage))
    return (
        felled,
        names + [foe.in_the_journal for foe in named],
        [context.sender] if private else None,
    )


class AddFoes(JobMove):
    op = "job.add_foes"
    name: Name
    hp: int = Field(ge=1, le=9999, title="Hit points")
    count: int = Field(default=1, ge=1, le=20, title="How many")
    bonus: int = Field(default=0, ge=-10, le=20, title="Initiative bonus")
    hidden: bool = False

    def apply(self, job: Job, context: MoveContext) -> None:
        if len(job.foes) + self.count > MOST_FOES:
            raise Refusal(f"A fight holds at most {MOST_FOES} foes. Remove some first.")
        initiative = context.dice.one(20, f"initiative: {self.name}").value + self.bonus
        names = (
            [f"{self.name} {n + 1}" for n in range(self.count)] if self.count > 1 else [self.name]
        )
        for at, name in enumerate(names):
            job.foes[f"foe-{context.number}-{at:02}"] = Foe(
                name=name,
                hp=self.hp,
                max_hp=self.hp,
                initiative=initiative,
                keeper=context.sender,
                hidden=self.hidden,
            )
        who = count(self.count, "hidden foe") if self.hidden else listing(names)
        text = f"Enter {who}, at initiative {initiative}."
        context.say(text, audience=[context.sender] if self.hidden else None)


class ShowFoe(JobMove):
    op = "job.show_foe"
    foe: Key
    hidden: bool = False

    def apply(self, job: Job, context: MoveContext) -> None:
        [foe] = chosen_foes(job, context, [self.foe])
        if foe.keeper != context.sender:
            raise Refusal("That foe is another GM's. Remove it, and add your own.")
        if foe.hidden != self.hidden:
            foe.hidden = self.hidden
            text = f"{foe.name} {'slips out of sight' if self.hidden else 'appears'}."
            context.say(text, reveals=not self.hidden)


MOVES = (AddFoes, ShowFoe)

"""Reactions and riders. Each is offered after a roll, which taking it works out again."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from guild.fifth_edition.combat import options, paying
from guild.fifth_edition.combat.creatures import Creature
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.combat.scene import Scene, Use, called, say
from guild.fifth_edition.combat.stored import Choices, Line, Offer
from guild.fifth_edition.modifiers import Source
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import Modifier
from guild.fifth_edition.vocabulary.words import fits, subjects

# A reaction to a reaction happens, but sets off no more.
DEEPEST = 2
_OF_THE_D20 = frozenset(("attack", "attacked", "ac", "save", "check"))


class Moment(NamedTuple):
    """Something that has happened, as one creature sees it."""

    subject: str
    creature: Creature
    other: Creature
    words: Set[str]
    item: str = ""
    # By how much the roll would have to change, where that is no secret.
    gap: int = 0


class Taken(NamedTuple):
    """A reaction, and whom its steps are aimed at."""

    owner: Creature
    option: Option
    chosen: Choices
    other: Creature

    @property
    def source(self) -> Source:
        slot = self.chosen.slot or next(iter(paying.slot_choices(self.owner, self.option)), "")
        level = self.owner.slot_level(slot) if slot in self.owner.spell_slots else 0
        values = paying.values(self.owner, self.option, level, self.chosen.points or 1)
        return Source(title(self.option), self.option.price.changes, values)


def title(option: Option) -> str:
    """A granted action, such as Add the die, is known by its effect."""
    return option.granted_by.lasting.name if option.granted_by else option.name


def _on_self(option: Option) -> Iterator[Modifier]:
    for step in option.action.steps:
        if step.effect and (step.on == "self" or option.action.aim == "self"):
            yield from step.effect.modifiers


def _of_the_d20(option: Option) -> list[Modifier]:
    changes = (*option.price.changes, *_on_self(option))
    return [each for each in changes if not subjects(each.when).isdisjoint(_OF_THE_D20)]


def _could_help(moment: Moment, option: Option) -> bool:
    changes = _of_the_d20(option)
    if not changes or not moment.gap or any(each.does for each in changes):
        return True
    values = paying.values(moment.creature, option)
    return sum(abs(formulas.amount(each.add, values).most) for each in changes) >= moment.gap


def _usable(scene: Scene, owner: Creature, option: Option) -> bool:
    reacted = option.time == "reaction" and owner.stored.used.get("reaction", 0) > 0
    falling = owner.dead or "dropped" in subjects(option.trigger)
    unwilling = not owner.able and not (option.price.automatic or option.granted_by or falling)
    return not (reacted or unwilling or paying.obstacle(owner, option))


def _fitting(scene: Scene, moment: Moment) -> Iterator[tuple[Option, set[str]]]:
    owner = moment.creature
    if owner.dead and moment.subject != "dropped":
        return
    for option in options.triggered(owner, moment.subject):
        # Damage from a fall or from burnout leaves nobody to strike back at.
        aimless = moment.subject == "taken" and moment.other is owner and option.action.aim == "foe"
        if not aimless:
            words = {moment.subject, *moment.words, *owner.rules.words, *scene.words_of(owner)}
            words |= {"this"} if moment.item and option.item == moment.item else set()
            granted = option.granted_by
            words |= {"source"} if granted and granted.lasting.source == moment.other.key else set()
            if fits(option.trigger, words) and _usable(scene, owner, option):
                yield option, words


def around(scene: Scene, moment: Moment) -> list[Moment]:
    """The moment, and the same as the creature's allies see it."""
    own = moment.creature
    allies = [c for c in scene.creatures.values() if c.is_foe == own.is_foe and c is not own]
    other = own if moment.subject == "save" else moment.other
    seen = moment._replace(subject=f"ally-{moment.subject}", other=other)
    ready = (ally for ally in allies if options.triggered(ally, seen.subject) and ally.able)
    return [moment, *(seen._replace(creature=ally) for ally in ready)]


def before_the_roll(
    scene: Scene, line: Line, by: Creature, on: Creature
) -> dict[str, list[Source]]:
    """Carry out the reactions taken on this line that change its d20, or what that must reach.

    Return their changes, by the key of the creature that they are for.
    """
    changes: dict[str, list[Source]] = {by.key: [], on.key: []}
    for reaction in scene.amendments.reactions:
        owner = scene.creatures.get(reaction.by) if reaction.line == line.id else None
        option = options.named(owner, reaction.option) if owner else None
        if owner and option and _of_the_d20(option) and _usable(scene, owner, option):
            attacking = line.kind == "attack" and owner is by
            each = Taken(owner, option, reaction, on if attacking or owner is not on else by)
            changes[by.key if attacking else on.key].append(each.source)
            carry_out(scene, paid(scene, line, each), each.other)
    return changes


def after_the_roll(scene: Scene, line: Line, moments: list[Moment]) -> list[Taken]:
    """The reactions that fit, and are automatic or have been taken. The rest become offers."""
    taken: list[Taken] = []
    for moment in moments if scene.depth < DEEPEST else ():
        owner = moment.creature
        for option, words in _fitting(scene, moment):
            offer = Offer(line=line.id, by=owner.key, option=option.key)
            wanted = (r for r in scene.amendments.reactions if r.line == line.id)
            chosen = next((r for r in wanted if (r.by, r.option) == (offer.by, offer.option)), None)
            automatic = option.price.automatic and fits(option.price.automatic, words)
            if chosen and _of_the_d20(option):
                continue
            if chosen or automatic:
                taken.append(Taken(owner, option, chosen or Choices(option=""), moment.other))
            elif _could_help(moment, option) and offer.id not in scene.amendments.declined:
                scene.offers += [] if offer in scene.offers else [offer]
    return taken


def paid(scene: Scene, line: Line, taken: Taken) -> Use:
    owner, option = taken.owner, taken.option
    id = f"{line.id}>{owner.key}:{option.action.key or option.entry_key}"
    if option.time == "reaction":
        own = (options.named(owner, each.option) for each in scene.offers if each.by == owner.key)
        gone = {each.key for each in own if each and each.time == "reaction"}
        scene.offers[:] = [o for o in scene.offers if not (o.by == owner.key and o.option in gone)]
    # One that only adds to a roll unasked is named in that roll's own line.
    if taken.chosen.option or not option.price.changes:
        name = "something" if owner.hidden else title(option)
        say(scene.line(id, owner, owner), f"{called(owner)}: {name}.")
    return paying.pay(scene, id, owner, option, taken.chosen)


def carry_out(scene: Scene, use: Use, other: Creature) -> None:
    scene.depth += 1
    scene.run(scene, use, [use.by if use.option.action.aim == "self" else other])
    scene.depth -= 1


def answer(scene: Scene, line: Line, moments: list[Moment]) -> None:
    """For what has already happened, and that no reaction changes."""
    for each in after_the_roll(scene, line, moments):
        if _usable(scene, each.owner, each.option):
            carry_out(scene, paid(scene, line, each), each.other)

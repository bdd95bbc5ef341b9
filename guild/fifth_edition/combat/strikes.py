"""Attack rolls, and the damage that they and other steps roll."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from guild.fifth_edition import checks, effects, equipment
from guild.fifth_edition.checks import Leaning
from guild.fifth_edition.combat import harm, lasting, reactions, saves
from guild.fifth_edition.combat.creatures import Creature, Hero
from guild.fifth_edition.combat.harm import Damage
from guild.fifth_edition.combat.reactions import Moment
from guild.fifth_edition.combat.scene import Scene, Use, called, say
from guild.fifth_edition.combat.stored import Line, Outcome
from guild.fifth_edition.modifiers import Found, Source
from guild.fifth_edition.vocabulary.actions import Modifier, Step
from guild.fifth_edition.vocabulary.formulas import Amount

_REROLLED_UP_TO = 2
_VERBS = {"hit": "hits", "critical": "critically hits", "miss": "misses", "undecided": "attacks"}


class Aim(NamedTuple):
    """Everything about an attack that is known before its die is rolled."""

    words: set[str]
    leaning: Leaning
    own: Found
    theirs: Found

    @property
    def always_critical(self) -> bool:
        return bool(self.own.doing("critical") or self.theirs.doing("critical"))


def _shot(use: Use) -> list[Source]:
    """Special ammunition's plus and modifiers, which count for this one attack."""
    if not (use.shot and isinstance(use.by, Hero)):
        return []
    shot = use.by.stored.items[use.shot]
    plus = Modifier.model_construct(when="attack|damage", add=str(shot.bonus))
    magic = equipment.magic_of(shot)
    return [Source(shot.name, (plus, *(magic.modifiers if magic else ())), item=use.option.item)]


def aim(
    scene: Scene,
    use: Use,
    step: Step,
    target: Creature,
    own: Sequence[Source] = (),
    theirs: Sequence[Source] = (),
) -> Aim:
    """`own` and `theirs` are the two parties' modifiers for this attack alone."""
    by, switches = use.by, use.switches
    near = "near" in switches or (step.attack == "melee" and "far" not in switches)
    words = {*use.option.words, *switches, *step.damage, step.attack or ""} - {"near"}
    words |= {"near"} if near else set()
    if use.shot and isinstance(by, Hero):
        shot = by.stored.items[use.shot]
        words |= {"magical" if shot.bonus or shot.magic else "", "silvered" * shot.silvered}
    own = [*own, *_shot(use), Source(use.option.name, step.modifiers, use.values)]
    mine = by.rules.with_more(own).about(
        "attack",
        words | target.seen_as | scene.words_of(by),
        item=use.option.item,
        other=target.key,
    )
    against = target.rules.with_more(theirs).about(
        "attacked", words | by.seen_as | scene.words_of(target), other=by.key
    )
    ability = use.option.attack.ability if use.option.attack else use.option.ability or ""
    hard, said = by.hardships("attack", ability), checks.given(use.edge)
    crowded = (
        step.attack == "ranged" and near and target.able and "blinded" not in target.conditions
    )
    reasons = {
        "long range": "long-range" in switches,
        "shooting at close quarters": crowded,
        "a heavy weapon": "heavy" in words and "small" in by.kind_words,
    }
    helps = [*said.helps, *hard.helps, *["unseen"] * by.hidden]
    hinders = [*said.hinders, *hard.hinders, *(why for why, holds in reasons.items() if holds)]
    helps += [f"target {name}" if name.islower() else name for name in against.doing("advantage")]
    hinders += [f"target {n}" if n.islower() else n for n in against.doing("disadvantage")]
    lean = checks.joined(Leaning(tuple(helps), tuple(hinders)), mine)
    return Aim(words, lean, mine, against)


def _armour(
    scene: Scene, use: Use, line: Line, target: Creature, more: Sequence[Source]
) -> int | None:
    if target.ac is None:
        return None
    raised = Found(each for each in target.rules.with_more(more).about("ac") if each.source in more)
    return target.ac + raised.flat + saves.cover(use.switches, scene.rulings(line))


def attack(scene: Scene, use: Use, step: Step, target: Creature, line: Line) -> int:
    """Roll it, set the line's outcome, deal its damage, and return how much was taken."""
    by, rulings, line.kind = use.by, scene.rulings(line), "attack"
    changes = reactions.before_the_roll(scene, line, by, target)
    if line is not scene.lines[-1]:
        scene.lines.remove(line)
        scene.lines.append(line)
    own, theirs = changes[by.key], changes[target.key] * (target is not by)
    aimed = aim(scene, use, step, target, own, theirs)
    lean, found = saves.ruled_leaning(aimed.leaning, rulings), Found((*aimed.own, *aimed.theirs))
    with scene.dice.rolling(line.id, hidden=by.is_foe, certain=True):
        purpose = f"{use.option.name} at {target.name}"
        rolled = checks.modified(scene.dice, purpose, use.number(step.to_hit), lean, found)
    ac = _armour(scene, use, line, target, theirs)
    keen = by.rules.about("critical-range", aimed.words, item=use.option.item).flat
    sure = rolled.natural >= 20 - keen
    outcome: Outcome = "hit" if sure or (ac is not None and rolled.total >= ac) else "miss"
    outcome = "undecided" if ac is None and not sure else outcome
    outcome = "miss" if rolled.natural == 1 else outcome
    outcome = (
        "miss" if "miss" in rulings else "hit" if {"hit", "critical"} & {*rulings} else outcome
    )
    critical = (sure or aimed.always_critical) and not aimed.theirs.doing("ordinary")
    critical = "critical" in rulings or (critical and not ("hit" in rulings and sure))
    line.outcome = "critical" if outcome == "hit" and critical else outcome
    _tell(scene, use, line, target, rolled, ac)
    for creature, used in ((by, aimed.own), (target, aimed.theirs)):
        if any(each.source.lasting for each in used):
            effects.use_up(creature.stored.lasting, used)
            creature.refresh()

    hit = outcome == "hit"
    words = aimed.words | {lean.edge, "critical" * critical, "natural-20" * (rolled.natural == 20)}
    # Real dice are asked for hit or miss, or the asking would tell a secret armour class.
    unsure = outcome == "undecided" or (
        scene.dice.real and not scene.dice.knows_all and target.is_foe and rolled.natural != 1
    )
    gap = rolled.total - ac + 1 if hit and ac is not None and not target.is_foe else 0
    gap = 99 if hit and (sure or (rulings and "hit" in rulings)) else gap

    def moments(word: str) -> list[Moment]:
        mine = Moment("attack", by, target, words | {word} | target.seen_as, use.option.item)
        seen = Moment("attacked", target, by, words | {word} | by.seen_as, gap=gap)
        return [mine, *reactions.around(scene, seen)]

    offered = len(scene.offers)
    riders = reactions.after_the_roll(scene, line, moments("hit")) if hit or unsure else []
    own = [*own, *_shot(use), *(each.source for each in riders if each.owner is by)]
    theirs = [*theirs, *(each.source for each in riders if each.owner is not by)]
    parts: dict[str, int] = {}
    if step.damage and (hit or unsure or step.half):
        seen = words if hit or unsure else words - {"critical"}
        parts, told = roll_damage(scene, use, step, line, target, seen, own, theirs)
        if hit or outcome == "undecided" or step.half:
            say(line, "" if by.is_foe else told, told)
    scene.dice.secret_used |= target.is_foe
    if not hit:
        del scene.offers[offered:]
        missed = outcome == "miss" and rolled.natural != 1 and "miss" not in rulings
        riders = reactions.after_the_roll(scene, line, moments("miss")) if missed else []
    paid = [(reactions.paid(scene, line, each), each.other) for each in riders]
    lasting.end_on(scene, by, "attack", line)
    taken = 0
    if not target.key or outcome == "undecided":
        line.damage = sum(parts.values()) * (outcome != "miss")
    elif parts and (hit or (step.half and outcome == "miss")):
        violent = "violent" in use.switches
        said = words if hit else words - {"critical"}
        taken = harm.deal(
            scene, line, target, Damage(parts, by, said, not hit, hit, violent, theirs)
        )
    for rider, other in paid:
        reactions.carry_out(scene, rider, other)
    return taken


def _tell(
    scene: Scene, use: Use, line: Line, target: Creature, rolled: checks.Rolled, ac: int | None
) -> None:
    by, notes = use.by, rolled.notes
    what = "" if by.hidden else f" ({use.option.name})" * (use.id.count(".") > 0)
    told = f"{called(by)} {_VERBS[line.outcome]} {called(target)}{what}"
    against = "" if ac is None else f" against AC {ac}"
    if line.outcome == "undecided":
        line.to_hit = 0 if by.is_foe else rolled.total
        notes.append("The GM decides whether that hits.")
    elif not {"hit", "miss", "critical"}.isdisjoint(scene.rulings(line)):
        notes.append("The GM rules it so.")
    total = str(rolled.total) if by.is_foe else rolled.sum
    public = f"{told}: {total}{'' if target.is_foe else against}."
    say(line, " ".join([public, *notes]), " ".join([f"{told}: {rolled.sum}{against}.", *notes]))


def _doubled(amount: Amount) -> Amount:
    return Amount(
        tuple((count * (2 if count > 0 else 1), sides) for count, sides in amount.dice), amount.plus
    )


def roll_damage(
    scene: Scene,
    use: Use,
    step: Step,
    line: Line,
    target: Creature | None,
    words: Set[str],
    own: Sequence[Source] = (),
    theirs: Sequence[Source] = (),
) -> tuple[dict[str, int], str]:
    """The damage by type, before defences; and its working. With no target it is for several."""
    by, item, first = use.by, use.option.item, next(iter(step.damage))
    seen = {*words, *scene.words_of(by), *(target.seen_as if target else ())}
    other = target.key if target else ""
    found = by.rules.with_more(own).about(
        "damage", seen, item=item, other=other, slot=use.values.get("slot", 0)
    )
    marks = Found()
    if target and step.attack:
        marks = target.rules.with_more(theirs).about("taken", {*words}, other=by.key)
    pieces = [(kind, use.amount(formula), "") for kind, formula in step.damage.items()]
    for each in (*found, *(each for each in marks if each.add.mean > 0)):
        if each.add.dice or each.add.plus:
            pieces.append((each.modifier.type or first, each.add, each.source.name))
    if "critical" in words and step.attack:
        pieces = [(kind, _doubled(amount), name) for kind, amount, name in pieces]
        for each in by.rules.about("critical-dice", seen, item=item):
            sides = pieces[0][1].dice[0][1] if pieces[0][1].dice else 0
            pieces += [(first, Amount(((each.add.plus, sides),)), each.source.name)] * bool(sides)
    parts: dict[str, int] = {}
    told = []
    with scene.dice.rolling(line.id, hidden=by.is_foe, certain=step is use.option.action):
        for at, (kind, amount, name) in enumerate(pieces):
            purpose = f"{name or kind} damage"
            if found.doing("maximise"):
                total = amount.most
            elif at == 0 and found.doing("reroll"):
                total = _rerolling(scene, amount, purpose)
            else:
                total = amount.rolled(scene.dice, purpose)
            parts[kind] = parts.get(kind, 0) + total
            sum_of_it = f"{amount} = {total}" if amount.dice else str(total)
            told.append(f"{name} {sum_of_it}" if name else f"{sum_of_it} {kind}")
    halvings = found.doing("halve")
    told += [f"halved by {name}" for name in halvings]
    if any(each.source.lasting for each in found):
        effects.use_up(by.stored.lasting, found)
        by.refresh()
    parts = {kind: max(0, total) >> len(halvings) for kind, total in parts.items()}
    return parts, f"Damage: {', '.join(told)}."


def _rerolling(scene: Scene, amount: Amount, purpose: str) -> int:
    """Each die that shows 1 or 2 is rolled again, once."""
    total = amount.plus
    for count, sides in amount.dice:
        for face in scene.dice.roll(abs(count), sides, purpose):
            if face.value <= _REROLLED_UP_TO:
                face.mark = "dropped"
                total += scene.dice.one(sides, f"{purpose}, again").value
            else:
                total += face.value
    return total

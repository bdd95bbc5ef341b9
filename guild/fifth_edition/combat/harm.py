"""Damage and healing arriving on a creature, and all that follows from them."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from games.engine.text import count, listing
from guild.fifth_edition import effects, health
from guild.fifth_edition.checks import Test
from guild.fifth_edition.combat import lasting, reactions, saves
from guild.fifth_edition.combat.creatures import Creature, Hero
from guild.fifth_edition.combat.reactions import Moment
from guild.fifth_edition.combat.saves import Threat
from guild.fifth_edition.combat.scene import Scene, called, say
from guild.fifth_edition.combat.stored import Line
from guild.fifth_edition.health import Blow
from guild.fifth_edition.modifiers import NO_WORDS, Found, Source

LEAST_CONCENTRATION_DC = 10
CLINGING_DC = 5


class Damage(NamedTuple):
    # By type. The pad's has none, under "".
    parts: Mapping[str, int]
    by: Creature | None = None
    words: Set[str] = NO_WORDS
    halved: bool = False
    attack: bool = False
    violent: bool = False
    # The target's modifiers for this damage alone.
    more: Sequence[Source] = ()


def concentration_dc(taken: int) -> int | None:
    """None if there is no save to make."""
    return max(LEAST_CONCENTRATION_DC, taken // 2) if taken else None


def _found(scene: Scene, target: Creature, damage: Damage, kind: str) -> Found:
    # Resisting one type in a blow does nothing about its others.
    others = damage.parts.keys() if kind else ()
    words = {
        *(word for word in damage.words if word not in others),
        kind,
        *scene.words_of(target),
        *(damage.by.seen_as if damage.by else ()),
    }
    other = damage.by.key if damage.by else ""
    return target.rules.with_more(damage.more).about("taken", words, other=other)


def _after_defences(scene: Scene, line: Line, target: Creature, damage: Damage) -> tuple[int, int]:
    """What it takes, and what it absorbs. Resistance comes last but for vulnerability."""
    taken, absorbed, reductions, reasons = 0, 0, {}, []
    for kind, amount in damage.parts.items():
        found = _found(scene, target, damage, kind) if kind else Found()
        amount //= 1 + damage.halved
        for each in found:
            name = each.source.name
            if each.add.mean < 0 and name not in reductions:
                with scene.dice.rolling(line.id, hidden=target.is_foe):
                    reductions[name] = -each.add.rolled(scene.dice, name)
                reasons.append(f"{name} stops {reductions[name]}")
            if each.add.mean < 0:
                stopped = min(amount, reductions[name])
                amount, reductions[name] = amount - stopped, reductions[name] - stopped
        for name in found.doing("halve"):
            amount //= 2
            reasons.append(f"{name} halves it")
        if found.doing("absorb") or found.doing("immune"):
            absorbed += amount * bool(found.doing("absorb"))
            reasons.append(f"immune to {kind}")
            continue
        if found.doing("resist"):
            amount //= 2
            reasons.append(f"resists {kind}")
        if found.doing("vulnerable"):
            amount *= 2
            reasons.append(f"vulnerable to {kind}")
        taken += amount
        if any(each.add.dice or each.add.plus for each in found):
            effects.use_up(target.stored.lasting, found)
    if any(damage.parts):
        why = listing(dict.fromkeys(["half"] * damage.halved + reasons))
        kinds = listing(kind for kind, amount in damage.parts.items() if amount)
        what = f"{taken} {kinds}" if taken and len(damage.parts) == 1 else f"{taken} damage"
        say(line, f"{called(target)} takes {what}{f' ({why})' if why else ''}.")
    return taken, absorbed


def deal(scene: Scene, line: Line, target: Creature, damage: Damage) -> int:
    """Return how much it took."""
    if target.dead:
        return 0
    taken, absorbed = _after_defences(scene, line, target, damage)
    line.damage += taken
    if absorbed:
        heal(scene, line, target, absorbed)
    standing = target.stored.hp > 0
    # What comes through a bond goes no further, or two bonds would pass it to and fro.
    bonds = (
        e.lasting.source for e in target.running if e.effect.bond and "bond" not in damage.words
    )
    bonded = [scene.creatures[key] for key in bonds if key in scene.creatures and key != target.key]
    if taken or (damage.attack and isinstance(target, Hero)):
        _lose(scene, line, target, damage, taken)
    if not taken:
        return 0
    if standing and target.stored.hp == 0:
        dropped(scene, line, target, damage)
    for maker in bonded:
        own = scene.line(f"{line.id}:bond:{maker.key}", target, maker)
        say(own, f"{called(maker)} takes {taken} damage too, through the bond.")
        deal(scene, own, maker, Damage({"": taken}, words={"bond"}))
    _shaken(scene, line, target, taken)
    words = {*damage.words, *damage.parts, *(damage.by.seen_as if damage.by else ())}
    reactions.answer(scene, line, [Moment("taken", target, damage.by or target, words)])
    return taken


def _lose(scene: Scene, line: Line, target: Creature, damage: Damage, amount: int) -> None:
    stored = target.stored
    if shaped := effects.beast(stored.lasting):
        absorbed = min(stored.temporary_hp, amount)
        stored.temporary_hp -= absorbed
        form = stored.lasting[shaped[0]]
        amount, form.beast_hp = amount - absorbed - form.beast_hp, form.beast_hp - amount + absorbed
        if amount < 0:
            return
        lasting.end(scene, target, shaped[0], line)
    if amount >= stored.hp + stored.temporary_hp and stored.hp:
        amount = _endured(scene, line, target, damage, amount)
    if isinstance(target, Hero):
        blow = Blow(amount, damage.attack, "critical" in damage.words, damage.violent)
        with scene.dice.rolling(line.id):
            notes = health.hurt(target.stored, blow, scene.dice, scene.tables)
        say(line, " ".join(notes))
        target.refresh()
    else:
        absorbed, bloodied = min(stored.temporary_hp, amount), target.bloodied
        stored.temporary_hp -= absorbed
        stored.hp = max(0, stored.hp - amount + absorbed)
        state = "is down" if not stored.hp else "is bloodied" * (target.bloodied and not bloodied)
        told = f"{called(target)} {state}." if state else ""
        say(line, told, told if not stored.hp else f"{told} It has {stored.hp} left.".strip())


def _endured(scene: Scene, line: Line, target: Creature, damage: Damage, amount: int) -> int:
    """The damage, less whatever keeps the target at 1 hit point."""
    kinds = damage._replace(words={*damage.words, *damage.parts})
    found, all_but_one = _found(scene, target, kinds, ""), target.stored.hp - 1
    names = found.doing("survive")
    if not names and (clinging := found.doing("cling")):
        own = scene.line(f"{line.id}:cling", target, target)
        threat = Threat(CLINGING_DC + amount)
        names = (
            clinging if saves.save(scene, own, target, Test("save", "con"), threat).passed else ()
        )
        line = own
    if not names:
        return amount
    say(line, f"{names[0]} keeps {called(target)} standing.")
    effects.use_up(target.stored.lasting, Found(e for e in found if e.source.name == names[0]))
    return all_but_one + target.stored.temporary_hp


def dropped(scene: Scene, line: Line, target: Creature, damage: Damage) -> None:
    by, words = damage.by or target, {*damage.words, *damage.parts}
    moments = [Moment("dropped", target, by, words | by.seen_as)]
    if by.is_foe != target.is_foe:
        moments.append(Moment("felled", by, target, words | target.seen_as))
    reactions.answer(scene, line, moments)


def _shaken(scene: Scene, line: Line, target: Creature, taken: int) -> None:
    lasting.end_on(scene, target, "taken", line)
    held = lasting.concentration(target)
    if held and target.able:
        own = scene.line(f"{line.id}:concentration", target, target)
        threat = Threat(concentration_dc(taken), {"concentration"})
        if not saves.save(scene, own, target, Test("save", "con"), threat).passed:
            lasting.end(scene, target, held[0], own)
    elif held:
        lasting.end(scene, target, held[0], line)
    saves.repeat(scene, f"{line.id}:again", target, "taken")


def heal(
    scene: Scene, line: Line, target: Creature, amount: int, words: Set[str] = NO_WORDS
) -> None:
    stored, name = target.stored, called(target)
    found = target.rules.about("healed", words)
    if blocked := found.doing("block"):
        effects.use_up(stored.lasting, found)
        target.refresh()
        say(line, f"{name} cannot regain hit points: {blocked[0]}.")
        return
    down = stored.hp == 0
    if shaped := effects.beast(stored.lasting):
        form = stored.lasting[shaped[0]]
        gained = min(amount, shaped[1].hp - form.beast_hp)
        form.beast_hp += gained
    elif isinstance(target, Hero) and target.stored.fate == "dead":
        say(line, f"{name} is dead, and healing cannot help.")
        return
    elif isinstance(target, Hero):
        gained = health.heal(target.stored, amount)
    else:
        gained = max(0, min(amount, target.max_hp - stored.hp))
        stored.hp += gained
    target.refresh()
    working = f"{name} regains {count(gained, 'hit point')}."
    # What a foe gained would give away how much it had lost.
    say(line, f"{name} is healed." if target.is_foe else working, working)
    line.healing += 0 if target.is_foe else gained
    if down and stored.hp and not target.is_foe:
        say(line, f"{name} is awake, and prone." if "prone" in stored.conditions else "")

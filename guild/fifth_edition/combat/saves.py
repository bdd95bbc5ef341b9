"""Saving throws, checks and contests, for any creature."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from guild.fifth_edition import checks, effects
from guild.fifth_edition.checks import Edge, Leaning, Rolled, Test
from guild.fifth_edition.combat import lasting, reactions
from guild.fifth_edition.combat.creatures import Creature
from guild.fifth_edition.combat.option import words_of
from guild.fifth_edition.combat.reactions import Moment
from guild.fifth_edition.combat.scene import Scene, called, say
from guild.fifth_edition.combat.stored import COVER, Line
from guild.fifth_edition.effects import Running
from guild.fifth_edition.modifiers import NO_WORDS, Found, Source
from guild.fifth_edition.srd import ABILITIES, SKILLS
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import Step

BADLY = 5


class Threat(NamedTuple):
    """What a roll is made against."""

    # None where the roller is not to know.
    dc: int | None
    words: Set[str] = NO_WORDS
    by: Creature | None = None
    edge: Edge = ""
    switches: Set[str] = NO_WORDS
    # Modifiers for this roll alone.
    more: Sequence[Source] = ()
    secret: bool = False
    # No ability has a part in it, as in a death save.
    bare: bool = False


class Result(NamedTuple):
    rolled: Rolled
    passed: bool
    found: Found

    def badly(self, dc: int) -> bool:
        return not self.passed and (bool(self.rolled.doomed) or self.rolled.total <= dc - BADLY)


def ruled_leaning(lean: Leaning, rulings: Sequence[str]) -> Leaning:
    """The GM's word on advantage replaces every other reason."""
    if "straight" in rulings:
        return Leaning()
    if "advantage" in rulings or "disadvantage" in rulings:
        return checks.given("advantage" if "advantage" in rulings else "disadvantage", "the GM")
    return lean


def cover(switches: Set[str], rulings: Sequence[str]) -> int:
    said = [each for each in rulings if each in COVER or each == "no-cover"] or switches
    return max((COVER.get(each, 0) for each in said), default=0)


def words_of_step(step: Step) -> set[str]:
    """What a save against it is a save against."""
    imposed = (*step.conditions, *(step.effect.conditions if step.effect else ()))
    return {*step.damage, *imposed, *["half"] * step.half}


def roll(scene: Scene, line: Line, creature: Creature, test: Test, threat: Threat) -> Result:
    """Roll, with reactions and rulings, and set the line's outcome. It says nothing."""
    other, rulings, subject = threat.by or creature, scene.rulings(line), test.subject
    line.kind = "save" if subject == "save" else "check"
    more = [*threat.more, *reactions.before_the_roll(scene, line, other, creature)[creature.key]]
    words = {*threat.words, *threat.switches, *(() if threat.bare else creature.test_words(test))}
    seen = words | (other.seen_as if threat.by else set())
    rules = creature.rules.with_more(more)
    found = rules.about(subject, seen | scene.words_of(creature), other=other.key)
    if threat.by and subject == "save":
        resisted = other.rules.about("resisted", words | creature.seen_as)
        effects.use_up(other.stored.lasting, resisted)
        found = Found((*found, *resisted))
    own = creature.hardships(test.kind, "" if threat.bare else test.ability)
    said = checks.given(threat.edge)
    lean = checks.joined(Leaning(said.helps + own.helps, said.hinders + own.hinders), found)
    bonus = 0 if threat.bare else creature.bonus(test)
    bonus += cover(threat.switches, rulings) if test == ("save", "dex", "") else 0
    purpose = f"{creature.name}: {test.name}"
    with scene.dice.rolling(line.id, hidden=creature.is_foe):
        rolled = checks.modified(scene.dice, purpose, bonus, ruled_leaning(lean, rulings), found)
    if any(each.source.lasting for each in found):
        effects.use_up(creature.stored.lasting, found)
        creature.refresh()
    if threat.secret:
        scene.dice.secret_used = True
    passed = threat.dc is not None and rolled.reaches(threat.dc)
    passed = "saved" in rulings or (passed and "failed" not in rulings)
    if threat.dc is not None:
        line.outcome = "saved" if passed else "failed"
    gap = 0 if threat.dc is None or passed else threat.dc - rolled.total
    moment = Moment(subject, creature, other, seen | {"saved" if passed else "failed"}, gap=gap)
    if not (rolled.doomed and not creature.is_foe) and {"saved", "failed"}.isdisjoint(rulings):
        moments = reactions.around(scene, moment) if subject == "save" else [moment]
        reactions.answer(scene, line, moments)
    return Result(rolled, passed, found)


def save(scene: Scene, line: Line, creature: Creature, test: Test, threat: Threat) -> Result:
    """Roll against a DC, and say how it went. A foe's total and a foe's DC are the GM's alone."""
    result = roll(scene, line, creature, test, threat)
    rolled, name = result.rolled, called(creature)
    kind = "concentration save" if "concentration" in threat.words else test.name
    verdict = f"{name} {'makes' if result.passed else 'fails'} the {kind}"
    against = "" if rolled.doomed else f" against DC {threat.dc}"
    reasons = [*rolled.notes, *([f"{rolled.assured}."] if rolled.assured else [])]
    reasons += ["The GM rules it so."] * (not {"saved", "failed"}.isdisjoint(scene.rulings(line)))
    if creature.is_foe and creature.monster is None:
        reasons.append("It has no stat block, so it adds nothing.")
    working = " ".join([f"{verdict}: {rolled.sum}{against}.", *reasons])
    if creature.is_foe:
        told = f"{verdict}{'' if threat.secret else f' (DC {threat.dc})'}."
    else:
        told = f"{verdict}: {rolled.sum}{'' if threat.secret else against}."
    say(line, " ".join([told, *reasons]), working)
    return result


def best_of(creature: Creature, keys: Sequence[str]) -> Test:
    """The check that it is best at, of these skills and abilities."""
    by_skill = (Test("check", SKILLS[key].ability, key) for key in keys if key in SKILLS)
    bare = (Test("check", key) for key in ABILITIES if key in keys)
    return max((*by_skill, *bare), key=creature.bonus)


def contest(scene: Scene, line: Line, by: Creature, keys: Sequence[str], *, wins_ties: bool) -> int:
    """Roll the side of a contest that sets the mark, and return what the other must reach."""
    own = scene.line(f"{line.id}:mark", by, by)
    test = best_of(by, keys)
    rolled = roll(scene, own, by, test, Threat(None)).rolled
    working = " ".join([f"{called(by)}’s {test.name}: {rolled.sum}.", *rolled.notes])
    say(own, "" if by.is_foe else working, working)
    scene.lines.remove(line)
    scene.lines.append(line)
    return rolled.total + wins_ties


def repeat(scene: Scene, id: str, holder: Creature, when: str) -> None:
    """The saves that its effects allow at this point, each of which ends one."""
    for each in [each for each in holder.running if when in each.effect.repeat]:
        if each.step.save and each.key in holder.stored.lasting and not holder.dead:
            line = scene.line(f"{id}:{each.key}", holder, holder)
            if save(
                scene, line, holder, Test("save", each.step.save), threat_of(scene, each)
            ).passed:
                lasting.end(scene, holder, each.key, line)
            else:
                say(line, f"{each.lasting.name} goes on.")


def threat_of(scene: Scene, each: Running) -> Threat:
    action = each.entry.action[each.lasting.action]
    words = words_of_step(each.step) | words_of(each.entry, each.lasting.entry, action)
    dc = formulas.number(each.step.dc, each.lasting.values)
    return Threat(dc, words - {"half"}, secret=each.lasting.keeper is not None)

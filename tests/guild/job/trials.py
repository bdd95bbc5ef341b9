"""Uses an entry's actions through the write gate, provoking those that need it, and undoes each."""

from functools import cache
from typing import get_args

from games.engine.commands import Who
from games.table.actions.script import Script
from games.table.commit import applying, gate
from games.table.commit.action import Action
from guild.fifth_edition import inventory
from guild.fifth_edition.checks import Test
from guild.fifth_edition.combat import options, resolver
from guild.fifth_edition.combat.stored import Foe
from guild.fifth_edition.origins import Size
from guild.fifth_edition.srd import ABILITIES, SKILLS
from guild.fifth_edition.vocabulary.entries import Feature, Monster
from guild.fifth_edition.vocabulary.words import (
    SITUATIONS,
    Condition,
    CreatureType,
    DamageType,
    subjects,
    terms,
)
from guild.job.rules import handover, resolving, scenes
from guild.job.rules.state import Fight, Job
from tests.guild.fifth_edition.cast import character
from tests.guild.job.conftest import SetOut

# The character on trial, and a companion; the monster on trial, and a sparring partner.
HERO, FRIEND, MONSTER, PARTNER = "1", "2", "foe-monster", "foe-partner"
# It comes only to set off a reaction.
RIVAL = "foe-rival"
SPARRING = "feature:own-sparring"
USUAL = 10
# Words that come from the dice or from who is there, and not from what is done.
_OF_THE_MOMENT = {"hit", "miss", "critical", "natural-20", "failed", "saved", "this"}


class Stage(Action):
    """Replaces the job, so that each trial starts from a known one."""

    op = "test.stage"
    who = Who.GM
    job: Job

    def apply(self, context):
        context.replace_state(context.snapshot.game, self.job)


@cache
def _grown(race, calling, level):
    sheet = character(race, calling, level, "Ash", bare=True, **dict.fromkeys(ABILITIES, 14))
    sheet.skills = dict.fromkeys(SKILLS, 1)
    sheet.overrides["max_hp"], sheet.hp = 999, 400
    return sheet


def grown(race="Human", calling="Fighter", level=20):
    """Bloodied, and yet with hit points enough for anything."""
    return _grown(race, calling, level).copied()


def wanted(pattern):
    """Words that would fit it."""
    return {min(term.words) for term in terms(pattern) if term.wanted}


def _among(words, kind):
    return sorted(words & set(get_args(kind)))


def _blow(words, **numbers):
    """An attack or a save of which these words are true."""
    kinds = _among(words, DamageType) or ["bludgeoning"]
    said = words - _OF_THE_MOMENT - {"melee", "ranged"}
    return {"damage": dict.fromkeys(kinds, 4), "words": " ".join(sorted(said)), **numbers}


def _reach(words):
    return "ranged" if "ranged" in words else "melee"


def _partner(keeper, words=frozenset(), actions=()):
    """It is easily hit, and fails its saves."""
    sizes = [size for size in get_args(Size) if size.lower() in words]
    monster = Monster(
        name="Partner",
        ac=5,
        hp=999,
        cr=0,
        scores=(1,) * 6,
        type=next(iter(_among(words, CreatureType)), "humanoid"),
        size=next(iter(sizes), "Medium"),
        actions=actions,
    )
    homebrew = {"monster:own-partner": monster.model_dump_json(exclude_defaults=True)}
    return foe("monster:own-partner", keeper, homebrew=homebrew)


def foe(key, keeper, **more):
    name = "Partner" if more else "Monster"
    return Foe(name=name, hp=400, max_hp=999, initiative=0, keeper=keeper, monster=key, **more)


def stored(job, key):
    return job.foes[key] if key in job.foes else job.members[int(key)].sheet


def creature(job, key):
    return scenes.creatures_of(job)[key]


def told(job):
    """What everyone read of the last move."""
    return " ".join(line.text for line in job.recent[max(job.recent)].lines)


def _turn_of(job, key):
    job = job.copied()
    job.fight.turn, job.fight.acted = key, []
    return job


class Trial(Script):
    def __init__(self, monkeypatch):
        super().__init__("guild", "The Test Guild", "Sam", "Mara")
        self.face = USUAL
        # The actions that have been carried out, by identity, since two entries' may be equal.
        self.used = set()
        run = resolver.run

        def recording(scene, use, targets):
            self.used.add(id(use.option.price))
            run(scene, use, targets)

        monkeypatch.setattr(resolver, "run", recording)
        monkeypatch.setattr(applying, "chance", self._chance)
        start = SetOut(job=self.job(grown(level=1)))
        self._known = gate.submit_as_system(self._known.table.id, start)

    def _chance(self, sides):
        return self.face if sides == 20 else sides // 2 + 1

    def job(self, sheet, monster=""):
        """A fight in which it is the turn of whoever is on trial."""
        friend = grown("Halfling", "Fighter", 1)
        friend.name = "Brin"
        friend.overrides |= {"armour": 5, **{f"save:{key}": -9 for key in ABILITIES}}
        seat, gm = self.seat("Mara"), self.seat("Sam")
        party = [handover.Traveller(1, seat, sheet), handover.Traveller(2, seat, friend)]
        job = handover.depart("Trials", party)
        job.foes = {PARTNER: _partner(gm)} | ({MONSTER: foe(monster, gm)} if monster else {})
        job.fight = Fight(turn=MONSTER if monster else HERO, acted=[])
        return job

    def play(self, job, op, face=USUAL, **arguments):
        """Send the command from this state, and undo it. Return the state that it led to."""
        if self._known.game.state != job:
            self._known = gate.submit_as_system(self._known.table.id, Stage(job=job))
        self.face = face
        number = self.tap("Sam", op, **arguments)
        after, entry = self._known.game.state, self._known.journal[0]
        assert entry.number == number, arguments
        assert entry.text, arguments
        assert entry.verdict or op != "job.act", arguments
        if after != job:
            self.tap("Sam", "table.undo", entry=number)
            assert self._known.game.state == job, arguments
        return after

    def use(self, job, by, option):
        """Use it, and then whatever that grants."""
        if "raging" in wanted(f"{option.action.when} {option.trigger}"):
            job = self.play(job, "job.act", by=[by], option="feature:barbarian.rage")
        if options.is_only_offered(option):
            results = self._provoked(job, by, option)
        else:
            # Failing badly may do something else, so it is also failed narrowly.
            badly = any(step.needs == "badly" for step in option.action.steps)
            results = [self._acted(job, by, option, face) for face in (USUAL, 19)[: 1 + badly]]
        for after in results:
            for each in scenes.creatures_of(after).values():
                for granted in options.options(each, "effect"):
                    if granted.price.granted and id(granted.price) not in self.used:
                        self.use(_turn_of(after, each.key), each.key, granted)
                    elif granted.action.contest and each.able and not option.granted_by:
                        # An escape.
                        self._acted(_turn_of(after, each.key), each.key, granted)

    def _acted(self, job, by, option, face=USUAL):
        action = option.action
        hostile = FRIEND if by in job.foes else PARTNER
        target = hostile if action.aim == "foe" else PARTNER if by in job.foes else FRIEND
        if words := wanted(action.when):
            job = self._suited(job, by if action.aim == "self" else target, words)
        if action.hp_at_most:
            job = job.copied()
            stored(job, target).hp = 20
        return self.play(
            job, "job.act", face, by=[by], option=option.key, targets=[target], beast="monster:cat"
        )

    def _suited(self, job, key, words):
        """With that creature as the words describe it."""
        job = job.copied()
        if key == PARTNER:
            job.foes[key] = _partner(self.seat("Sam"), words)
        held = stored(job, key)
        held.conditions |= {c: True for c in get_args(Condition) if f"target-{c}" in words}
        if key == FRIEND and words & {"dying", "dead"}:
            held.hp, held.fate = 0, "dead" if "dead" in words else "alive"
        return job

    def _provoked(self, job, by, option):
        """The states after setting it off. One with a save is tried both failed and made."""
        trigger = option.trigger
        subject, words = min(subjects(trigger)), wanted(trigger.partition(" ")[2])
        results = []
        for face in (USUAL, 20) if option.action.save and subject.startswith("turn") else (USUAL,):
            for after in self._provocations(job.copied(), by, option, subject, words, face):
                for entry, offer in resolving.open_offers(after):
                    if (offer.by, offer.option) == (by, option.key):
                        taken = offer.model_dump()
                        after = self.play(after, "job.react", self.face, entry=entry, **taken)
                        break
                if id(option.price) in self.used:
                    results.append(after)
                    break
        return results

    def _provocations(self, job, by, option, subject, words, face):
        if "shield" in words:
            inventory.add_goods(stored(job, by), "shield")
        if subject in ("turn-start", "turn-end"):
            if "-awake" in option.trigger.split():
                stored(job, by).hp = 0
            everyone = scenes.creatures_of(job).keys()
            if subject == "turn-start":
                job.fight.turn = min(everyone - {by})
                job.fight.acted = sorted(everyone - {by, job.fight.turn})
            yield self.play(job, "job.end_turn", face, turn=job.fight.turn, round=job.fight.round)
        elif subject == "ending":
            yield self.play(job, "job.end_effect", creature=by, effect=option.granted_by.key)
        elif subject == "check":
            fitting = (key for key, skill in SKILLS.items() if words & {key, skill.ability})
            yield self.play(job, "job.check", character=int(by), test=next(fitting, "athletics"))
        elif subject in ("attack", "felled"):
            yield from self._attacks(job, by, option, subject, words)
        else:
            yield self._suffered(job, by, subject, words)

    def _attacks(self, job, by, option, subject, words):
        target = FRIEND if by in job.foes else PARTNER
        job = self._suited(job, target, words)
        if subject == "felled":
            stored(job, target).hp = 1
        if by not in job.foes and "this" not in words:
            sparring = Feature(
                name="Sparring",
                owner="Everyone",
                actions=[_blow(words, attack=_reach(words), to_hit=0)],
            )
            stored(job, by).homebrew[SPARRING] = sparring.model_dump_json(exclude_defaults=True)
            keys = [SPARRING]
        else:
            own = options.options(creature(job, by), "action" if by in job.foes else "weapon")
            keys = [each.key for each in own if each.action.attack and each.item == option.item]
        face = 20 if words & {"critical", "natural-20"} else USUAL
        face = 2 if "miss" in words or "-hit" in option.trigger.split() else face
        switches = sorted(words & SITUATIONS.keys())
        for key in keys:
            order = {"by": [by], "option": key, "targets": [target], "switches": switches}
            yield self.play(job, "job.act", face, **order)
            if subject == "felled":
                # So that the blow leaves it standing, and the poison after it does not.
                weak = job.copied()
                stored(weak, target).hp = 400
                struck = self.play(weak, "job.act", face, **order)
                stored(weak, target).hp = struck.recent[max(struck.recent)].lines[0].damage + 1
                yield self.play(weak, "job.act", face, **order)

    def _suffered(self, job, by, subject, words):
        """A rival attacks, or forces a save, by the narrowest of margins."""
        victim = by
        if subject.startswith("ally-"):
            victim = PARTNER if by in job.foes else FRIEND
        if subject == "dropped":
            stored(job, by).hp, words = 1, {*words, "magical"}
        target = creature(job, victim)
        if subject.endswith("save"):
            ability = min(words & ABILITIES.keys(), default="dex")
            bonus = target.bonus(Test("save", ability))
            bonus += target.rules.about("save", {ability, *words}).flat
            blow = _blow(words, save=ability, dc=USUAL + bonus + ("saved" not in words))
        elif subject == "targeted":
            blow = _blow(words)
        else:
            blow = _blow(words, attack=_reach(words), to_hit=target.ac - USUAL - ("miss" in words))
        job.foes[RIVAL] = _partner(self.seat("Sam"), words, [{"name": "Blow", **blow}])
        return self.play(job, "job.act", by=[RIVAL], option="action/blow", targets=[victim])

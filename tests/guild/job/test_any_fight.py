"""Any options, reactions, rulings and undos, in any order, keep a fight sound."""

import random

import pytest

from games.engine.refusal import Refusal
from games.table.actions.script import Script
from games.table.commit import applying
from guild.fifth_edition.combat import lasting, options
from guild.fifth_edition.srd import CLASSES
from guild.job.rules import resolving, scenes
from guild.job.rules.moves.acting import RULED
from tests.guild.fifth_edition.cast import character
from tests.guild.job.fighting import Fight

MONSTERS = ("ghoul", "mage", "troll", "giant-constrictor-snake", "young-green-dragon", "knight")


def act(chance, job):
    creatures = scenes.creatures_of(job)
    by = chance.choice(list(creatures.values()))
    kind = chance.choice(("", "spell", "spell", "feature", "effect", "action"))
    option = chance.choice([*options.options(by, kind)] or [*options.options(by)])
    targets = chance.sample(sorted(creatures), 3 if option.action.targets == "0" else 1)
    return "job.act", {
        "by": [by.key],
        "option": option.key,
        "targets": targets,
        "beast": "monster:rat",
    }


def react(chance, job):
    entry, offer = chance.choice([*resolving.open_offers(job)])
    return "job.react", {"entry": entry, **dict(offer)}


def rolls(job):
    return [(n, line.id) for n, each in job.recent.items() for line in each.lines if line.outcome]


def rule(chance, job):
    entry, line = chance.choice(rolls(job))
    return "job.rule", {"entry": entry, "line": line, "ruling": chance.choice([*RULED])}


def end_turn(chance, job):
    return "job.end_turn", {"turn": job.fight.turn, "round": job.fight.round}


def heal(chance, job):
    return "job.heal", {"everyone": True, "foes": [*job.foes], "amount": 30}


def check_sound(job):
    creatures = scenes.creatures_of(job)
    for each in creatures.values():
        held = each.stored.lasting.values()
        assert 0 <= each.stored.hp <= each.max_hp
        assert sum(one.step is None for one in held) <= each.able
        assert all(0 <= used <= each.spell_slots[k] for k, used in each.stored.slots_used.items())
        for one in (one for one in held if one.held_by):
            assert lasting.concentration(creatures[one.source])[0] == one.held_by


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_moves_breaks_a_fight(db, monkeypatch, seed):
    chance, done = random.Random(seed), set()
    monkeypatch.setattr(applying, "chance", lambda sides: chance.randint(1, sides))
    party = [character("Human", name, 9, name) for name in sorted(CLASSES)[seed::4]]
    fight = Fight(*party)
    for monster in chance.sample(MONSTERS, 3):
        fight.add(monster)
    fight.start()
    for _ in range(120):
        before, move = fight.state, chance.choice((act, act, act, react, rule, end_turn, heal))
        try:
            op, arguments = move(chance, before)
            entry = Script.tap(fight, "Sam", op, **arguments)
        except (Refusal, IndexError) as stopped:
            assert "went wrong" not in str(stopped)  # noqa: PT017
            continue
        done.add(op)
        check_sound(fight.state)
        if chance.random() < 0.15 and fight.state != before:
            Script.tap(fight, "Sam", "table.undo", entry=entry)
            assert fight.state == before
        elif move is act and entry in fight.state.recent and fight.state.recent[entry].lines:
            check_replay_changes_nothing(fight, entry)
    assert done >= {"job.act", "job.rule", "job.end_turn"}


def check_replay_changes_nothing(fight, entry):
    before = fight.state.model_dump(exclude={"recent"})
    line = fight.state.recent[entry].lines[0].id

    Script.tap(fight, "Sam", "job.rule", entry=entry, line=line, ruling="as-rolled", faces=[])
    assert fight.state.model_dump(exclude={"recent"}) == before

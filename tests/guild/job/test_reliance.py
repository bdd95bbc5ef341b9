"""An entry cannot be undone alone from under a later one that read what it wrote."""

import pytest

from tests.guild.job.party import ASH, BRIN, COLE


def ash(op, /, **fields):
    return f"job.{op}", {"character": ASH, **fields}


def pad(op, /, **fields):
    return f"job.{op}", {"characters": [ASH], **fields}


DROP = pad("damage", amount=11, faces=[1])
CHECK = ash("check", test="athletics")
SHORT_REST = ("job.rest", {"everyone": True, "length": "short"})
LONG_REST = ("job.rest", {"everyone": True, "length": "long"})

# The last step of each reads what the one before it wrote, and changes none of it.
DEPENDENT = {
    "acting on being awake": [DROP, pad("heal", amount=2), ash("use", item="flask")],
    "a roll on its training": [ash("set_training", skill="athletics", training=2), CHECK],
    "a roll on exhaustion": [ash("set_fatigue", level=1), CHECK],
    "a roll on an affliction": [ash("inflict", what="affliction"), CHECK],
    "a roll on a load": [ash("find", name="Barrel"), CHECK],
    "an attack on its bonus": [
        ash("override", key="attack", value=3),
        ("job.act", {"by": [str(ASH)], "option": "weapon:longsword"}),
    ],
    "initiative on exhaustion": [ash("set_fatigue", level=1), ("job.start_fight", {})],
    "a drop on the Breaking Point": [pad("stress", amount=40, faces=[1, 30, 60]), DROP],
    "a failed death save on dying": [DROP, pad("damage", amount=1)],
    "failed first aid on dying": [
        DROP,
        ("job.stabilise", {"character": COLE, "patient": ASH, "faces": [1]}),
    ],
    "failed treatment on its wound": [
        ash("inflict", what="wound", place="arm"),
        ("job.treat_wound", {"character": COLE, "patient": ASH, "wound": "wound", "faces": [1]}),
    ],
    "a rest on the fight being over": [("job.start_fight", {}), ("job.end_fight", {}), SHORT_REST],
    "a long rest on hit points": [pad("damage", amount=2), pad("heal", amount=2), LONG_REST],
    "a gift on its taker living": [
        ("job.set_fate", {"character": BRIN, "fate": "retired"}),
        ("job.set_fate", {"character": BRIN, "fate": "alive"}),
        ash("hand_tokens", to=BRIN, amount=1),
    ],
    "a container's going on its being empty": [
        ash("move_item", item="longsword", container="Mule"),
        ash("move_item", item="longsword", to="carried"),
        ("job.set_container", {"name": "Mule", "slots": 0}),
    ],
    "a called roll on its caller being awake": [
        DROP,
        pad("heal", amount=2),
        ("job.call", {"test": "stealth"}),
    ],
}
INDEPENDENT = {
    "a roll after a scratch": [pad("damage", amount=2), CHECK],
    "a roll after a light find": [ash("find", name="Chalk"), CHECK],
    "a roll after other training": [ash("set_training", skill="arcana", training=1), CHECK],
    "a scratch after stress": [pad("stress", amount=2), pad("damage", amount=2)],
}


def last_but_one(job, steps):
    return [job.tap("Sam", op, **fields) for op, fields in steps][-2]


@pytest.mark.parametrize("case", DEPENDENT)
def test_what_a_move_read_cannot_be_undone_alone(job, case):
    entry = last_but_one(job, DEPENDENT[case])
    assert "depend" in job.refused("Sam", "table.undo", entry=entry)


@pytest.mark.parametrize("case", INDEPENDENT)
def test_what_made_no_difference_to_a_move_can(job, case):
    entry = last_but_one(job, INDEPENDENT[case])
    job.undo("Sam", entry)
    assert "undid" in job.told


def test_a_judgement_relies_on_the_rolls_that_it_reads_out(job):
    call = job.tap("Sam", "job.call", test="str", dc=12)
    rolled = job.tap("Mara", "job.answer", character=ASH, call=call)
    job.tap("Sam", "job.roll_the_rest", call=call)
    assert "depend" in job.refused("Sam", "table.undo", entry=rolled)

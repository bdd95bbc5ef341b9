"""Whatever the screens offer, tapped at random with undo mixed in, keeps the job sound."""

import json
import random
import re

import pytest

from games.engine.refusal import Refusal
from games.table.actions.script import Script
from games.table.commit import applying
from guild.fifth_edition.numbers import Numbers
from guild.job.rules.handover import homecoming

FORM_FIELDS = {
    "job.act": [
        {"option": option, "targets": [target]}
        for option in ("weapon:longbow", "weapon:unarmed", "spell:fire-bolt", "spell:bless")
        for target in "123"
    ],
    "job.call": [{"test": "stress", "dc": 15, "tier": "monstrous"}],
    "job.add_foes": [{"name": "Rat", "hp": 3, "hidden": hidden} for hidden in (True, False)],
    "job.rest": [{"everyone": True, "length": length} for length in ("short", "long")],
    "job.pay": [{"what": "Ale", "amount": 1}],
    "job.hand_tokens": [{"to": to, "amount": 1} for to in (1, 2, 3)],
    **{op: [{"item": "torch"}, {"item": "flask"}] for op in ("job.move_item", "job.hand_over")},
    **{
        op: [{"characters": [each], "amount": 6} for each in (1, 2, 3)]
        for op in ("job.damage", "job.heal", "job.stress")
    },
}


@pytest.mark.parametrize("seed", range(2))
def test_no_sequence_of_taps_breaks_a_sheet_or_loses_a_token(job, monkeypatch, seed):
    chance, done, refusals = random.Random(seed), set(), set()
    monkeypatch.setattr(applying, "chance", lambda sides: chance.randint(1, sides))
    for _ in range(150):
        name = chance.choice(("Sam", "Sam", "Mara", "Tom", "Priya"))
        offered = {}
        for tap in map(json.loads, re.findall("data-tap='(.*?)'", job.page(name))):
            if tap["op"].startswith(("job.", "table.undo")):
                offered.setdefault(tap["op"], []).append(tap["args"])
        op = chance.choice(sorted(offered))
        fields = chance.choice(offered[op]) | chance.choice(FORM_FIELDS.get(op, [{}]))
        try:
            Script.tap(job, name, op, **fields)
            done.add(op)
        except Refusal as refusal:
            refusals.add(str(refusal))
        back = homecoming(job.state)
        spent = sum(spend.tokens for spend in back.spends if spend.to is None)
        assert spent + sum(back.tokens_left.values()) == 6
        for member in job.state.members.values():
            assert 0 <= member.sheet.hp <= Numbers(member.sheet).max_hp
            assert member.sheet.tokens_carried >= 0
            assert (member.fell is None) == (member.sheet.fate == "alive")
    assert len(done) > 15
    assert not [each for each in refusals if re.search("went wrong|Reload the page", each)]

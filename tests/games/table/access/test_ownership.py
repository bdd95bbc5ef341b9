"""What is one player's own: they can do it, the GM can do it for them, and nobody else can."""

import pytest
from django.apps import apps
from django.db import transaction

from games.engine.refusal import NeedsConfirmation
from games.models import Entry
from games.table.commit import gate, taps
from tests.games.table.access.roles import LISTING
from tests.games.table.access.scenes import GM, OTHERS, OWNER, SCENES

# Who sends it, and whom they act for.
ALLOWED = [(OWNER, None), (GM, OWNER)]
REFUSED = [pair for name in OTHERS for pair in ((name, None), (name, OWNER), (GM, name))]


def _every_row():
    return {model: list(model.objects.order_by("pk").values_list()) for model in apps.get_models()}


def _send(table, snapshot, message, sender, acting_for):
    seat = acting_for and table.seat(acting_for)
    key = snapshot.table.keys[table.seat(sender)]
    tap = taps.read(snapshot.table.id, key, {"id": "try", "seat": seat, **message})
    (result,) = gate.commit([tap], {tap.table: snapshot})
    assert result.refused != gate.FAULT, message
    return result


def _named(sender, acting_for):
    return f"{sender} for {acting_for}" if acting_for else sender


def _faults(table, message):
    """Every sender tries the same message on the same state."""
    snapshot, rows = table.snapshot, _every_row()
    entries = Entry.objects.filter(table=snapshot.table.id, number__gt=snapshot.revision)
    for who in ALLOWED:
        with transaction.atomic():
            result = _send(table, snapshot, message, *who)
            written = entries.filter(op=message["op"]).exists()
            transaction.set_rollback(True)
        if not written:
            yield f"{_named(*who)} cannot do it: {result.refused or 'nothing happens'}"
    with transaction.atomic():
        results = {who: _send(table, snapshot, message, *who) for who in REFUSED}
        changed = _every_row() != rows
        transaction.set_rollback(True)
    for who, result in results.items():
        # Its sender can overrule a question.
        if not result.refused.endswith(".") or isinstance(result.refusal, NeedsConfirmation):
            yield f"{_named(*who)} is not refused"
    if changed:
        yield "somebody else's tap changed something"


@pytest.mark.parametrize("area", [area for area in LISTING if "own" in LISTING[area]])
@pytest.mark.usefixtures("db", "loaded_dice")
def test_a_player_and_the_gm_for_them_can_do_what_is_their_own_and_nobody_else_can(area):
    tried, faults = set(), []
    for table, possible in SCENES[area]():
        for verb, arguments in possible.items():
            tried.add(verb)
            message = {"op": f"{area}.{verb}", "args": arguments}
            faults += [f"{area}.{verb}: {fault}" for fault in _faults(table, message)]
    assert not faults, "\n".join(faults)
    assert tried == set(LISTING[area]["own"].split()), "each needs a scene in scenes.py"

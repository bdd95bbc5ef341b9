"""Undo in Zero Commitment and in a job, and under random play in all three games."""

import random
from contextlib import suppress

import pytest
from django.db.models import Q

from games.engine.diffs import between, touches
from games.engine.refusal import NeedsConfirmation, Refusal
from games.models import Entry
from games.table.actions.script import Script
from games.table.commit import applying
from games.table.commit.journal_window import RECENT, TALK
from tests.games.ez import test_conservation
from tests.games.table.undoing import buttons, undo_buttons, undo_together
from tests.games.zero import test_random_play
from tests.games.zero.evening import Evening
from tests.guild.job.conftest import job  # noqa: F401
from tests.guild.job.party import ASH
from tests.guild.job.test_any_play import FORM_FIELDS
from tests.support.sitting import SCREEN


@pytest.fixture
def zero(db):
    table = Evening("zero", "The Test Table", "Sam", "Mara", "Tom", "Priya").begin()
    table.tap("Sam", "zero.deal")
    return table


@pytest.fixture
def field(request):
    return request.getfixturevalue("job")


def test_undoing_the_deal_gives_each_slip_back_and_asks_about_the_twists(zero):
    zero.tap("Sam", "zero.start_exercise", kind="shuffle")
    zero.write("Mara", "I stole the crown")
    before = zero.state.exercise
    deal = zero.step("zero.pass_slips")
    for player in ("Mara", "Tom"):
        zero.write(player, "It was a fake")
    assert "typed" in undo_together(zero, "Sam", deal)
    assert zero.state.exercise == before


def test_an_epilogue_and_last_words_outlast_the_undoing_of_a_fate(zero):
    fate = zero.on("Mara", "zero.depart", fate="died")
    zero.on("Mara", "zero.last_words", words="Tell my cat", aloud=False)
    zero.on("Mara", "zero.epilogue", epilogue="A statue went up.")
    zero.tap("Mara", "table.undo", entry=fate)
    wren = zero.of_player("Mara")
    assert (wren.fate, wren.last_words, wren.epilogue) == ("", "Tell my cat", "A statue went up.")


def test_dice_picked_for_the_next_roll_do_not_block_undoing_the_last(zero):
    roll = zero.roll("Mara", 1, 2, 3)
    zero.tap("Mara", "zero.prepare", **zero.plan("Mara", trait="mind"))
    zero.tap("Sam", "table.undo", entry=roll)
    zero.roll("Mara", 6, 2, 3)


def test_what_truly_cannot_be_undone_is_named(zero):
    scene = zero.tap("Sam", "zero.new_scene", scene=2)
    zero.finish()
    refusal = zero.refused("Sam", "table.undo", entry=scene, through=zero.snapshot.revision)
    assert "“The end. Every character passes" in refusal
    assert "That one cannot be undone" in refusal


def test_a_silent_entry_goes_with_what_it_depends_on(field):
    before = field.snapshot.game.document
    field.tap("Mara", "job.add_to_basket", character=ASH, name="Torch", count=1)
    filled = field.snapshot.game.document
    bought = field.tap("Mara", "job.buy", character=ASH, tokens=1)
    field.tap("Mara", "job.add_to_basket", character=ASH, name="Torch", count=3)
    field.tap("Mara", "table.undo", entry=bought)
    assert field.snapshot.game.document == filled != before


def test_a_hidden_entry_goes_unnamed_and_blocks_nothing(field):
    field.tap("Sam", "job.add_foes", name="Lurker", hp=9, hidden=True, faces=[20])
    fight = field.tap("Sam", "job.start_fight", faces=[1, 1, 1])
    removal = field.tap("Sam", "job.remove_foe", foe=min(field.state.foes))
    field.tap("Sam", "table.hand_over", seat=field.seat("Tom"))
    field.tap("Tom", "table.undo", entry=fight)
    assert field.state.fight is None
    assert Entry.objects.get(number=removal).undone
    assert "hidden foe" not in field.page("Tom") + field.page(SCREEN)


def in_a_story(table, rng):
    state, party = table.state, table.snapshot.table.party
    gm = party.name(party.chair)
    if rng.random() < 0.25:
        typing = (gm, "ez.note", {"notes": f"Note {rng.random()}"})
        if state.challenge:
            typing = (gm, "ez.describe", {"challenge": state.challenge.number, "goal": "Run"})
        by_hand = {"holder": rng.randint(-1, 4), "tokens": rng.randint(0, 2)}
        return rng.choice([typing, typing, (gm, "ez.set_tokens", by_hand), (gm, "ez.end", {})])
    return test_conservation.random_tap(table, rng)


def on_a_job(table, rng):
    name = rng.choice(table.snapshot.table.party.ring).name
    taps = buttons(table, name)
    offered = {tap["op"]: tap["args"] for tap in rng.sample(taps, len(taps))}
    op = rng.choice(sorted(op for op in offered if op.startswith("job.")) or ["job.consent"])
    return name, op, offered.get(op, {}) | rng.choice(FORM_FIELDS.get(op, [{}]))


GAMES = {"story": in_a_story, "zero": test_random_play.random_tap, "field": on_a_job}


def undo(table, entry):
    """As the GM, saying yes. The sitting checks that every screen can then be drawn."""
    party = table.snapshot.table.party
    try:
        table.tap(party.name(party.chair), "table.undo", entry=entry)
    except NeedsConfirmation as question:
        table.tap(party.name(party.chair), "table.undo", entry=entry, **question.arguments)


@pytest.mark.parametrize("seats_change", [False, True])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_anything_in_reach_can_be_undone_in_any_order_back_to_the_start(
    request, monkeypatch, game, seed, seats_change
):
    table, rng = request.getfixturevalue(game), random.Random(seed)
    monkeypatch.setattr(applying, "chance", lambda sides: rng.randint(1, sides))
    start = table.snapshot
    since = Entry.objects.filter(table=start.table.id, number__gt=start.revision)
    played = since.exclude(undo="")
    for _ in range(120):
        sender, op, args = GAMES[game](table, rng)
        standing = list(played.filter(undone=False, audience="").values_list("number", flat=True))
        if op == "table.undo" or (game == "field" and rng.random() < 0.1):
            if standing and rng.random() < 0.4:
                undo(table, rng.choice(standing))
        elif seats_change or not op.startswith("table."):
            with suppress(Refusal):
                Script.tap(table, sender, op, **args)
                Script.tap(table, sender, "tools.send", text="Hm")
        # Leave room for a scene, whose clocks have entries of their own.
        if since.filter(shown=True).exclude(op__regex=f"^({'|'.join(TALK)})").count() > RECENT - 4:
            break
    assert played.count() > 10

    party = table.snapshot.table.party
    while left := [n for n in undo_buttons(table, party.name(party.chair)) if n > start.revision]:
        undo(table, rng.choice(sorted(left)))
    assert not played.filter(undone=False, audience="").exists()
    if not seats_change:
        # A story that comes in late is announced, and is still never undone.
        staying = since.filter(Q(shown=False) | Q(op="zero.write"), undone=False)
        silent = staying.values_list("changes", "relies")
        paths = [p for changes, relies in silent for p in [c["path"] for c in changes] or relies]
        changes = between(start.game.document, table.snapshot.game.document)
        assert [each for each in changes if not touches([each], paths)] == []

"""Two tables that differ only in a secret give the same copy to everyone who is not in on it."""

import itertools
import json
import secrets

import pytest
from django.db import transaction
from django.utils import timezone

from games.models import Game
from games.table.commit import applying
from games.zero import demo as zero_demo
from guild import demo as guild_demo
from guild.models import Rookie
from tests.data.tables import GAMES, exported, imported, mid_play, names, plays_on, sitting
from tests.games.ez.premises import run_own

pytestmark = pytest.mark.django_db


@pytest.fixture
def can_tell(monkeypatch):
    """Who can tell apart two ways of playing on from a table. Each copy must restore, too."""
    moment = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: moment)

    def copies(table, play, secret):
        start, ids = table.snapshot, itertools.count()
        with transaction.atomic():
            with monkeypatch.context() as patch:
                patch.setattr(secrets, "token_hex", lambda size: f"tap{next(ids)}")
                patch.setattr(applying, "chance", lambda sides: 1)
                play(secret)
                made = {name: exported(table, name) for name in names(table)}
            imported(made[names(table)[-1]])
            transaction.set_rollback(True)
        table._known = start
        return made

    def who(table, play, one, other):
        first, second = copies(table, play, one), copies(table, play, other)
        return {name for name in first if first[name] != second[name]}

    return who


@pytest.mark.parametrize(
    ("op", "fields", "entitled"),
    [
        ("tools.send", {"to": 3}, {"Mara", "Tom"}),
        ("tools.roll", {"seen_by": "the GM"}, {"Sam"}),
        ("tools.roll", {"seen_by": "me and the GM"}, {"Sam", "Mara"}),
        ("tools.note", {}, {"Mara"}),
        ("tools.save_roll", {}, {"Mara"}),
    ],
)
def test_the_tools_secrets(table, can_tell, op, fields, entitled):
    def play(text):
        table.tap("Mara", op, text=text, **fields)
        table.tap("Sam", "table.hand_over", seat=table.seat("Priya"))

    assert can_tell(table, play, "d20 lie", "2d6 steal") == entitled


def test_a_prepared_problem_even_saved_and_after_its_game_is_put_away(table, can_tell):
    def play(problem):
        run_own(table, problem=problem)
        table.tap("Sam", "table.start_game", kind="ez", after=table.snapshot.game.number)

    assert can_tell(table, play, "The butler", "The cook") == {"Sam"}


@pytest.fixture
def abbey():
    return sitting(zero_demo.make().snapshot)


def write(table, name, text):
    table.tap(name, "zero.write", exercise=table.state.exercise.number, text=text)


def advance(table, *ops):
    for op in ops:
        table.tap("Sam", op, exercise=table.state.exercise.number)


@pytest.mark.parametrize(
    ("then", "entitled"),
    [
        ((), {"Mara"}),
        (("zero.pass_slips",), {"Sam", "Mara", "Tom"}),
        (("zero.pass_slips", "zero.close_exercise"), {"Sam", "Mara", "Tom"}),
    ],
)
def test_a_slip(abbey, can_tell, then, entitled):
    def play(text):
        abbey.tap("Sam", "zero.start_exercise", kind="shuffle")
        write(abbey, "Mara", text)
        advance(abbey, *then)

    assert can_tell(abbey, play, "I sank it", "I saved it") == entitled


@pytest.mark.parametrize(
    ("then", "entitled"),
    [
        ((), set()),
        (("zero.pass_slips",), {"Priya", "Lou", "Gus"}),
    ],
)
def test_who_drew_whose_slip(abbey, can_tell, then, entitled):
    def play(order):
        abbey.tap("Sam", "zero.start_exercise", kind="shuffle")
        state, seats = abbey.state.model_copy(deep=True), list(map(abbey.seat, order))
        state.exercise.draws = {seat: seats[at - 1] for at, seat in enumerate(seats)}
        Game.objects.filter(pk=abbey.snapshot.game.id).update(state=state.model_dump_json())
        abbey._known = abbey._known._replace(revision=0)
        advance(abbey, *then)

    one, other = ("Mara", "Tom", "Priya", "Lou", "Gus"), ("Mara", "Tom", "Lou", "Priya", "Gus")
    assert can_tell(abbey, play, one, other) == entitled


@pytest.fixture
def lantern():
    return sitting(guild_demo.found(members=("Sam", "Mara", "Tom")).snapshot)


def test_an_unposted_briefing(lantern, can_tell):
    def play(title):
        lantern.tap("Mara", "guild.write", briefing={"title": title})

    assert can_tell(lantern, play, "Rats", "Dragons") == {"Mara"}


def test_the_rookies_who_have_not_been_dealt(can_tell):
    table = sitting(guild_demo.Script("guild", "New", "Sam", "Mara").snapshot)
    table.tap("Sam", "guild.deal")
    first_undealt = len(table.snapshot.campaign.draft.pool)

    def rename(position):
        rookie = Rookie.objects.get(position=position)
        rookie.sheet = json.dumps(json.loads(rookie.sheet) | {"name": "Somebody Else"})
        rookie.save()

    assert can_tell(table, rename, first_undealt, first_undealt + 1) == set()
    assert can_tell(table, rename, first_undealt, first_undealt - 1) == {"Sam", "Mara"}


def test_a_jobs_hidden_dc_hidden_foe_and_foes_hit_points(lantern, can_tell):
    guild_demo.brief(lantern, "Rats")
    guild_demo.depart(lantern)
    gm = guild_demo.gm(lantern)

    def play(secret):
        lantern.tap(gm, "job.add_foes", name="Rat", hp=secret)
        lantern.tap(gm, "job.add_foes", name=f"Ogre {secret}", hp=9, hidden=True, faces=[20])
        lantern.tap(gm, "job.start_fight")
        lantern.tap(gm, "job.call", test="perception", dc=secret, hidden=True)

    assert can_tell(lantern, play, 10, 15) == {gm}


@pytest.mark.parametrize("game", GAMES)
def test_a_members_copy_restores_says_what_it_lacks_and_plays_on(game):
    table = mid_play(game)
    member = table.snapshot.table.party.players[-1].name
    assert "whispers" in table.reads(member, "data/")
    data = table.get(member, "data/copy.json").content
    assert (b"ruby" in data, b"Spiders" in data) == (False, True)
    restored = imported(data)
    assert f"{member}’s own copy" in restored.last.text
    assert "whispers" in restored.last.notes[1]
    assert plays_on(restored) >= 3


def test_a_gm_acting_for_a_seat_gets_their_own_copy_and_not_the_seats(table):
    table.tap("Mara", "tools.note", text="The butler")
    assert b"butler" not in table.get("Sam", f"as/{table.seat('Mara')}/data/copy.json").content

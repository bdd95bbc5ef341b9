import random
from itertools import pairwise
from random import Random

import pytest

from games.engine.dice import Dice
from games.table.actions.script import Script
from guild import demo as steps
from guild.fifth_edition import growth
from guild.fifth_edition.growth import outfitted
from guild.fifth_edition.srd import CLASSES
from guild.models import Guild as GuildRow
from guild.roster.rules.draft import DraftState, Pick, Turn, roll_initiative
from guild.roster.rules.rookies import ROOKIE_TABLES, roll_rookie
from tests.guild.cast import MEMBERS, Guild, check_books, founded
from tests.support.sitting import SCREEN


@pytest.fixture
def dealt(db, seeded_dice):
    """Session Zero, in the order Tom, Sam, Priya, Mara."""
    table = Guild("guild", "The Test Guild", *MEMBERS)
    table.tap("Mara", "guild.deal", faces=[15, 2, 19, 9])
    return table


def weighted(rows, weights):
    return tuple(row.model_copy(update={"weight": weights.get(row.facts.name, 0)}) for row in rows)


def test_rookies_roll_two_dice_plus_six_and_follow_the_weights():
    seeded = random.Random(1)
    dice = Dice(lambda sides: seeded.randint(1, sides))
    races = weighted(ROOKIE_TABLES.races, {"Dwarf": 3, "Human": 1})
    rookies = [
        roll_rookie(ROOKIE_TABLES.model_copy(update={"races": races}), dice) for _ in range(120)
    ]
    assert {score for each in rookies for score in each.rolled.values()} == set(range(8, 19))
    assert {each.ancestry for each in rookies} == {"Hill Dwarf", "Human"}
    assert 75 <= sum(each.race.name == "Dwarf" for each in rookies) <= 105
    assert all(each.careers[0].archetype for each in rookies)


def test_a_tie_for_initiative_is_rolled_again_among_the_tied():
    dice = Dice(None, [7, 12, 7, 3, 20])
    assert roll_initiative({1: "A", 2: "B", 3: "C"}, dice) == [(2, 12), (3, 7), (1, 7)]


def test_the_order_reverses_each_round_until_every_roster_is_full(dealt):
    order = []
    while dealt.campaign.drafting:
        assert len(dealt.campaign.draft.pool) == 4
        order.append(dealt.turn[0])
        dealt.pick()
    forwards = ["Tom", "Sam", "Priya", "Mara"]
    assert order == forwards + forwards[::-1] + forwards
    assert dealt.refused("Sam", "guild.deal") == "Every roster is full."


def test_a_pick_calls_its_player_back_from_any_page_but_the_draft(dealt):
    assert 'data-kind="turn"' in dealt.page("Tom", "ledger/")
    assert 'data-kind="turn"' not in dealt.page("Tom", "draft/")
    assert 'id="turn"' in dealt.page("Tom", "draft/")


def test_a_pick_out_of_turn_or_too_late_is_refused(dealt):
    _, turn = dealt.turn
    assert "Tom’s pick" in dealt.refused("Mara", "guild.pick", rookie=0, **turn)
    assert "not on the table" in dealt.refused("Tom", "guild.pick", rookie=4, **turn)
    dealt.tap("Sam", "guild.pick", acting_for="Tom", rookie=0, **turn)
    assert "moved on" in dealt.refused("Sam", "guild.pick", rookie=1, **turn)


def test_undoing_a_pick_brings_back_the_same_cards_and_the_same_next_one(dealt):
    before, (_, turn) = dealt.campaign.draft.pool, dealt.turn
    dealt.pick()
    after = dealt.campaign.draft.pool
    assert "Only the GM" in dealt.refused("Mara", "guild.unpick", **turn)
    dealt.tap("Tom", "guild.unpick", **turn)
    assert list(dealt.campaign.draft.pool.items()) == list(before.items())
    assert dealt.roster("Tom") == ()
    dealt.pick()
    assert dealt.campaign.draft.pool == after


def test_nobody_sees_a_rookie_before_they_are_dealt(dealt):
    pages = dealt.reads("Sam") + dealt.reads(SCREEN)
    dealt.pick()
    assert dealt.campaign.draft.pool[4].name not in pages
    assert dealt.campaign.draft.pool[4].name in dealt.reads(SCREEN)


def test_an_empty_table_is_refused_with_the_reason(db):
    table = Guild("guild", "The Test Guild", *MEMBERS)
    empty = ROOKIE_TABLES.model_copy(update={"classes": weighted(ROOKIE_TABLES.classes, {})})
    GuildRow.objects.update(rookie_tables=empty.model_dump_json())
    table.tap("Sam", "guild.resize", size=2)
    assert "The class table is empty" in table.refused("Sam", "guild.deal")


def test_the_fallen_are_replaced_in_order_of_death_before_the_retired(guild):
    guild.tap("Sam", "guild.retire", character=guild.roster("Sam")[0].number)
    guild.debrief(dead=(2, 0))
    assert "debriefing" in guild.refused("Sam", "guild.deal")
    steps.pay(guild)
    guild.tap("Tom", "guild.deal")
    seen = []
    while guild.campaign.drafting:
        seen.append((guild.turn[0], len(guild.campaign.draft.pool)))
        guild.pick()
    assert seen == [("Priya", 4), ("Mara", 3), ("Sam", 2)]
    assert guild.campaign.vacancies == ()


def test_a_fifth_death_picks_from_four_new_rookies():
    state = DraftState(title="", pool_size=4, refills=False, turns=(Turn(seat=1),) * 5)
    pools = [state.with_picks([Pick(rookie=n) for n in range(taken)]).pool for taken in (3, 4)]
    assert (pools, state.rookies_needed) == ([(3,), (4, 5, 6, 7)], 8)


def test_an_estate_with_no_heir_waits_for_the_next_rookie_and_returns_if_the_pick_is_undone(db):
    guild = founded(size=1)
    guild.debrief(dead=(0,))
    steps.pay(guild)
    trust = f"trust:{guild.seat('Mara')}"
    assert guild.campaign.balances[trust] == 5
    guild.tap("Mara", "guild.deal")
    _, turn = guild.turn
    assert guild.tokens(guild.pick()) == [5]
    guild.tap("Mara", "guild.unpick", **turn)
    assert (guild.campaign.balances[trust], guild.roster("Mara")) == (5, ())
    assert guild.tokens(guild.pick()) == [5]
    check_books(guild.campaign)


def test_a_newcomer_drafts_a_full_roster_and_a_leavers_turns_are_passed(guild):
    guild.join("Lou")
    guild.join("Gus")
    guild.tap("Lou", "guild.deal", faces=[3, 18])
    guild.tap("Gus", "table.remove_seat", seat=guild.seat("Gus"))
    steps.draft(guild)
    assert (len(guild.roster("Lou")), len(guild.roster("Gus"))) == (2, 0)


def test_a_skipped_pick_leaves_its_place_open(dealt):
    dealt.tap("Sam", "guild.skip", **dealt.turn[1])
    while dealt.campaign.drafting:
        dealt.pick()
    assert [dealt.campaign.room(dealt.seat(name)) for name in MEMBERS] == [0, 0, 1, 0]


def test_no_two_rookies_of_a_draft_share_a_given_name(guild):
    names = sorted(each.name.split()[0] for each in guild.campaign.characters.values())
    assert all(one != other for one, other in pairwise(names))


def test_the_barracks_bring_a_round_and_the_recruiting_office_a_wider_pool_and_a_purse(guild):
    guild.debrief(dead=(0,), rating=7)
    steps.pay(guild)
    steps.build(guild, "recruiting-1")
    steps.build(guild, "barracks-1")
    guild.tap("Mara", "guild.deal")
    assert len(guild.campaign.draft.pool) == 5
    assert guild.tokens(guild.pick()) == [9]
    steps.draft(guild)
    assert [guild.tokens(*guild.roster(name))[2:] for name in MEMBERS] == [[0]] * 4


@pytest.mark.parametrize("dealer", ["Lou", "Sam"])
def test_a_draft_during_a_job_draws_in_nobody_who_is_playing_it(guild, dealer):
    guild.tap("Sam", "guild.resize", size=3)
    steps.brief(guild.offstage)
    steps.depart(guild)
    lou = guild.join("Lou")
    guild.tap(dealer, "guild.deal")
    assert [turn.seat for turn in guild.campaign.draft.state.turns] == [lou] * 3
    assert set(guild.last.concerns or ()) == {lou} - {guild.seat(dealer)}
    while guild.campaign.drafting:
        guild.pick()
    assert "wait until after the job" in guild.refused(dealer, "guild.deal")


def test_each_pick_calls_on_whoever_is_next(dealt):
    dealt.pick()
    assert set(dealt.last.concerns) == {dealt.seat("Sam")}


@pytest.mark.parametrize(
    ("calling", "needs"),
    [
        ("Cleric", ("wis",)),
        ("Wizard", ("int",)),
        ("Rogue", ("dex",)),
        ("Fighter", ("dex",)),
        ("Barbarian", ("str", "con")),
        ("Monk", ("dex", "wis")),
        ("Paladin", ("str", "cha")),
    ],
)
def test_a_class_needs_what_it_fights_casts_and_defends_with_and_not_its_saves(calling, needs):
    assert growth.needs(CLASSES[calling].facts, {"str": 10, "dex": 14}) == needs


def test_a_rookies_card_names_what_the_class_needs(db):
    table = Guild("guild", "The Test Guild", *MEMBERS)
    clerics = weighted(ROOKIE_TABLES.classes, {"Cleric": 1})
    tables = ROOKIE_TABLES.model_copy(update={"classes": clerics})
    GuildRow.objects.update(rookie_tables=tables.model_dump_json())
    table.tap("Sam", "guild.resize", size=2)
    table.tap("Sam", "guild.deal")
    assert table.reads(SCREEN).count("Needs WIS str") == 4


def test_a_rookies_name_is_asked_for_only_until_the_next_payout(dealt):
    while dealt.campaign.drafting:
        dealt.pick()
    assert "Your new rookie" in dealt.reads("Sam")
    dealt.debrief()
    steps.pay(dealt)
    assert not any(each.named for each in dealt.roster("Sam"))
    assert "Your new rookie" not in dealt.reads("Sam")


@pytest.mark.parametrize("seed", range(12))
def test_a_rookie_who_is_outfitted_later_is_the_same_rookie(seed):
    def rolled(bare):
        random = Random(seed)
        return roll_rookie(ROOKIE_TABLES, Dice(lambda sides: random.randint(1, sides)), bare=bare)

    assert outfitted(rolled(bare=True).copied()) == rolled(bare=False)


def test_every_rookie_on_the_table_has_their_gear(db):
    table = Script("guild", "New", "Sam", "Mara")
    table.tap("Sam", "guild.deal")
    while (draft := table.snapshot.campaign.draft).state.turn:
        assert all(sheet.items and sheet.skills for sheet in draft.pool.values())
        picker = table.snapshot.table.party.name(draft.state.turn.seat)
        turn = {"draft": draft.number, "turn": len(draft.state.picks)}
        table.tap(picker, "guild.pick", **turn, rookie=max(draft.pool))

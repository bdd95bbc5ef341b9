import pytest

from guild import demo
from guild.adventure.rules.pay import PAY
from guild.roster.rules.rookies import ROOKIE_TABLES
from tests.guild.stale import send


def weights(kind, **by_name):
    rows = ({"kind": kind, "name": name, "weight": weight} for name, weight in by_name.items())
    return dict(enumerate(rows))


def test_rookies_come_from_the_edited_tables_and_the_note_is_kept(hall):
    hall.tap(
        "Tom", "hq.homebrew", brews={0: {"kind": "race", "name": "Otter", "bonuses": {"dex": 2}}}
    )
    others = {row.facts.name: 0 for row in ROOKIE_TABLES.races}
    hall.tap("Tom", "hq.weigh", rows=weights("race", **others), why="The river rose.")
    assert "“The river rose.” Tom: Weights: Dragonborn from 1 to 0" in hall.reads(
        "Mara", "neighbourhood/"
    )
    hall.install("barracks-1")
    hall.quietly(demo.draft)
    assert {roster[-1].sheet.race.name for roster in hall.campaign.rosters.values()} == {"Otter"}
    assert "empty the race table" in hall.refused("Tom", "hq.weigh", rows=weights("race", Otter=0))
    assert "empty the race" in hall.refused(
        "Tom", "hq.unlist", row={"kind": "race", "name": "Otter"}
    )


def test_changes_are_reversed_newest_first(hall):
    first = hall.tap("Tom", "hq.weigh", rows=weights("class", Monk=0))
    second = hall.tap(
        "Tom", "hq.unlist", row={"kind": "subrace", "name": "Hill", "parent": "Dwarf"}
    )
    reverse = ("Mara", "hq.reverse_amendment")
    assert "Removed Hill" in hall.refused(*reverse, document="rookie_tables", amendment=first)
    for number in (second, first):
        hall.tap(*reverse, document="rookie_tables", amendment=number)
    assert hall.campaign.rookie_tables == ROOKIE_TABLES


def test_edited_pay_fills_in_the_briefing_and_shows_how_far_it_has_drifted(hall):
    hall.tap("Tom", "hq.pay", rates={3: {"wage": 10, "bonus": 4, "advance": 7, "treasure": 0}})
    assert "+100%" in hall.reads("Tom", "headquarters/?tab=rules")
    hall.brief()
    assert hall.tokens == 7
    assert "at a briefing" in hall.refused("Tom", "hq.restore", rules="pay")
    hall.depart()
    hall.finish()
    hall.tap("Tom", "hq.restore", rules="pay")
    assert hall.campaign.pay == PAY


def test_edited_facilities_and_prices_apply(hall):
    terms = {"upgrade": "vault-1", "name": "Bent Scales", "points": 1}
    assert "100 or less" in hall.refused("Tom", "hq.terms", **terms, grants={"loot_percent": 101})
    hall.tap("Tom", "hq.terms", **terms, grants={"loot_percent": 50})
    hall.tap("Tom", "hq.prices", part="levels", figures={0: 1})
    hall.fund(1, 1)
    hall.build("vault-1")
    assert (hall.campaign.house.benefits.loot_percent, hall.buy("level", level=2)) == (50, 1)
    assert "0 or more" in hall.refused("Tom", "hq.prices", part="fees", figures={0: -1})
    assert "needs more" in hall.refused("Tom", "hq.prices", part="reputations", figures={2: 5})


def test_cards_are_written_and_removed_with_their_clashes(hall):
    hall.tap("Tom", "hq.card", name="Goose Warden", paid_if="The goose lives.", clashes=[1, 999])
    assert hall.campaign.responsibilities.card(17).clashes == (1,)
    hall.tap("Tom", "hq.remove_card", number=1)
    assert not any(1 in card.clashes for card in hall.campaign.responsibilities.cards)


def test_edited_afflictions_and_injuries_reach_the_job(hall):
    assert "from 1 to" in hall.refused("Tom", "hq.afflictions", rows={1: {"name": ""}})
    assert "Two rows" in hall.refused(
        "Tom", "hq.injuries", rows={1: {"name": "A"}, 2: {"name": "a"}}
    )
    hall.tap("Tom", "hq.afflictions", rows={1: {"name": "Smug", "effect": "slow"}, 2: {"name": ""}})
    hall.tap("Tom", "hq.injuries", rows={1: {"name": "Lost ear", "dc": 12}})
    hall.brief()
    hall.depart()
    tables = hall.state.tables
    assert [row.name for row in (*tables.afflictions, *tables.injuries)] == ["Smug", "Lost ear"]


@pytest.mark.parametrize(("part", "left"), [("prices", (1, 3)), ("facilities", (3, 1))])
def test_restoring_the_prices_or_the_facilities_leaves_the_other_alone(hall, part, left):
    hall.tap("Tom", "hq.terms", upgrade="vault-1", name="Bent Scales", points=1)
    hall.tap("Tom", "hq.prices", part="levels", figures={0: 1})
    page = hall.reads("Tom", f"headquarters/?tab=rules&part={part}")
    assert f"Restore the defaults: {part}" in page
    restored = hall.tap("Tom", "hq.restore", rules=part)
    plan = hall.campaign.house.plan
    assert (plan.upgrade("vault-1").points, plan.tariff.levels[0]) == left
    assert hall.tap("Tom", "hq.restore", rules=part) == restored


RATE = {"wage": 3, "bonus": 1, "advance": 1, "treasure": 200}
SCALES = {"upgrade": "vault-1", "name": "Honest Scales", "points": 3}
TREASURER = {"number": 1, "name": "Treasurer", "paid_if": "It adds up."}
MONK = {"kind": "class", "name": "Monk"}


@pytest.mark.parametrize(
    ("op", "newer", "stale", "field"),
    [
        ("pay", {"rates": {"1": RATE | {"wage": 9}}}, {"rates": {"1": RATE}}, "rates.1.wage"),
        ("terms", SCALES | {"points": 1}, SCALES, "points"),
        (
            "terms",
            SCALES | {"grants": {"loot_percent": 50}},
            SCALES | {"grants": {"loot_percent": 15}},
            "grants.loot_percent",
        ),
        ("prices", *({"part": "fees", "figures": {"0": fee}} for fee in (7, 1)), "figures.0"),
        ("card", TREASURER | {"heavy": True}, TREASURER | {"heavy": False}, "heavy"),
        ("weigh", *({"rows": {"5": MONK | {"weight": n}}} for n in (9, 1)), "rows.5.weight"),
        *(
            (
                table,
                {"rows": {"1": {"name": "Smug"}}},
                {"rows": {"1": {"name": "Smug"}, "2": {"name": "Removed since"}}},
                "rows.2.name",
            )
            for table in ("afflictions", "injuries")
        ),
    ],
)
def test_a_stale_editor_does_not_undo_somebody_elses_change(hall, op, newer, stale, field):
    changed = hall.tap("Tom", f"hq.{op}", **newer)
    send(hall, "Mara", f"hq.{op}", stale, untouched=[field])
    assert hall.snapshot.revision == changed

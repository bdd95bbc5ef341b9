from games.table.actions.creation import NAMELESS_FOUNDER
from guild import demo as steps
from guild import models
from guild.fifth_edition import kits
from guild.roster.rules.rookies import ROOKIE_TABLES
from tests.guild.cast import Guild, check_books, founded


def test_a_player_finishes_their_own_rookie_and_nobody_elses(guild):
    rookie = guild.roster("Mara")[0]
    mine = {"character": rookie.number}
    guild.tap("Mara", "guild.name", name="Bob 🐺 <b>", **mine)
    guild.tap("Mara", "guild.describe", alignment="Chaotic good", **mine)
    guild.tap("Mara", "guild.describe", story="Raised by geese.", **mine)
    guild.tap("Mara", "guild.background", **mine)
    picks = [options[-1].key for options in kits.choices(rookie.sheet)]
    guild.tap("Mara", "guild.kit", picks=picks, **mine)
    guild.tap("Mara", "guild.skills", skills=[], **mine)
    sheet = guild.roster("Mara")[0].sheet
    assert (sheet.kit, sheet.skills, sheet.alignment) == (tuple(picks), {}, "Chaotic good")
    page = guild.reads("Tom", f"character/?n={rookie.number}")
    assert all(text in page for text in ("Bob 🐺 <b>", "Raised by geese.", sheet.background))
    assert "Mara’s character" in guild.refused("Tom", "guild.name", name="Mine", **mine)


def test_two_living_characters_cannot_share_a_name(guild):
    first, second = guild.roster("Mara")
    said = guild.refused("Mara", "guild.name", character=second.number, name=first.name.upper())
    assert "already has" in said


def test_starting_equipment_is_settled_by_the_first_job_and_the_sheet_is_locked_during_it(guild):
    rookie = guild.debrief()[0]
    change = {"character": rookie.number, "picks": list(rookie.sheet.kit)}
    assert "away on the job" in guild.refused("Mara", "guild.kit", **change)
    steps.pay(guild)
    assert "settled" in guild.refused("Mara", "guild.kit", **change)


def test_dismissal_needs_everyone_and_passes_the_savings_on(guild):
    leaver = guild.debrief()[0]
    steps.pay(guild)
    asked = {"character": leaver.number}
    assert "Mara’s character" in guild.refused("Tom", "guild.dismiss", **asked)
    guild.tap("Mara", "guild.dismiss", **asked)
    guild.tap("Tom", "guild.dismiss", agree=False, **asked)
    for name in ("Mara", "Sam", "Tom"):
        guild.tap(name, "guild.dismiss", **asked)
    assert "Waiting for Priya" in guild.reads("Sam")
    guild.tap("Priya", "guild.dismiss", **asked)
    (heir,) = guild.roster("Mara")
    assert guild.tokens(leaver, heir) == [0, 5]
    assert leaver.name in guild.reads("Tom", "roster/").split("Retired")[1]
    check_books(guild.campaign)


def test_a_later_revival_reverses_no_payment_and_needs_a_place(guild):
    first, second, _ = guild.debrief(dead=(0, 1))
    steps.pay(guild)
    guild.tap("Sam", "guild.revive", character=first.number)
    assert guild.tokens(*guild.roster("Mara")) == [0, 5]
    steps.draft(guild)
    assert "Tom’s roster is full" in guild.refused("Sam", "guild.revive", character=second.number)


def test_a_leavers_roster_is_archived_with_its_tokens_even_if_they_were_the_gm(guild):
    earner = guild.debrief()[0]
    steps.pay(guild)
    guild.tap("Sam", "table.hand_over", seat=guild.seat("Mara"))
    guild.tap("Mara", "table.remove_seat", seat=guild.seat("Mara"))
    assert earner.name in guild.reads("Tom", "roster/").split("Archived")[1]
    guild.tap("Tom", "table.restore_seat", seat=guild.seat("Mara"))
    assert guild.tokens(*guild.roster("Mara")) == [5, 0]


def test_a_roster_cannot_shrink_below_those_on_it(guild):
    assert "Dismiss some" in guild.refused("Mara", "guild.resize", size=1)
    assert "6 or less" in guild.refused("Mara", "guild.resize", size=7)


def test_whoever_has_waited_longest_is_the_next_gm_and_places_can_be_swapped(guild):
    def line():
        return [steps.player(guild, s) for s in guild.campaign.waiting(guild.snapshot.table.party)]

    guild.debrief()
    steps.pay(guild)
    assert line() == ["Mara", "Tom", "Priya", "Sam"]
    assert "Mara’s turn" in guild.refused("Tom", "guild.post")
    guild.tap("Tom", "guild.move_in_line", seat=guild.seat("Sam"), place=2)
    guild.debrief()
    steps.pay(guild)
    assert (steps.gm(guild), line()) == ("Mara", ["Sam", "Tom", "Priya", "Mara"])


def test_a_place_left_empty_does_not_hide_the_next_job(guild):
    guild.join("Lou")
    assert "Recruit rookies 2 places to fill Brief a job first" in guild.reads("Sam")
    assert "Brief a job first" not in guild.reads("Tom")


def test_a_founder_is_asked_for_a_name_until_they_give_one(db):
    table = Guild("guild", "The Test Guild", NAMELESS_FOUNDER, "Mara")
    table.tap("Mara", "guild.deal")
    asked = "What should the others call you?"
    assert asked in table.reads(NAMELESS_FOUNDER)
    assert asked not in table.reads("Mara")
    table.tap(NAMELESS_FOUNDER, "table.rename_seat", seat=1, name="Sam")
    assert asked not in table.reads("Sam")


def test_somebody_who_joins_during_a_job_is_shown_the_way_in(guild):
    steps.brief(guild.offstage)
    steps.depart(guild.offstage)
    guild.join("Lou")
    assert "Draft your rookies" in guild.reads("Lou")
    steps.draft(guild.offstage)
    assert "Draft your rookies" not in guild.reads("Lou")
    assert "nobody on this job" in guild.reads("Lou")
    guild.as_gm("reinforce", character=guild.roster("Lou")[0].number)
    assert "nobody on this job" not in guild.reads("Lou")


def test_a_half_elfs_free_increases_can_move_until_their_first_job(db):
    table = Guild("guild", "The Test Guild", "Sam", "Mara")
    half_elves = tuple(row for row in ROOKIE_TABLES.races if row.facts.name == "Half-Elf")
    tables = ROOKIE_TABLES.model_copy(update={"races": half_elves})
    models.Guild.objects.update(rookie_tables=tables.model_dump_json())
    table.tap("Sam", "guild.resize", size=1)
    steps.draft(table.offstage)
    choice = {"character": table.roster("Mara")[0].number, "abilities": ["str", "wis"]}
    table.tap("Mara", "guild.favour", **choice)
    assert table.roster("Mara")[0].sheet.favoured == ("str", "wis")
    table.debrief()
    steps.pay(table)
    assert "settled" in table.refused("Mara", "guild.favour", **choice)


def test_savings_come_back_with_somebody_who_retired(guild):
    leaver = guild.debrief()[0]
    steps.pay(guild)
    for _ in range(2):
        guild.tap("Sam", "guild.retire", character=leaver.number)
        assert guild.tokens(leaver) == [0]
        guild.tap("Sam", "guild.revive", character=leaver.number)
        assert guild.tokens(*guild.roster("Mara")) == [5, 0]
    check_books(guild.campaign)


def test_savings_that_a_roster_mate_has_spent_do_not_come_back_and_the_journal_says_so(guild):
    leaver = guild.debrief()[0]
    steps.pay(guild)
    guild.tap("Sam", "guild.retire", character=leaver.number)
    guild.tap("Mara", "hq.level", character=guild.roster("Mara")[0].number, level=2)
    guild.tap("Sam", "guild.revive", character=leaver.number)
    assert guild.tokens(*guild.roster("Mara")) == [2, 0]
    assert "3 RT of savings have been spent" in guild.last.notes[-1]


def test_savings_come_back_out_of_trust(db):
    guild = founded(size=1)
    leaver = guild.debrief()[0]
    steps.pay(guild)
    before = guild.campaign.balances
    guild.tap("Sam", "guild.retire", character=leaver.number)
    guild.tap("Sam", "guild.revive", character=leaver.number)
    assert guild.campaign.balances == before


def test_the_charter_says_why_rosters_cannot_be_resized_during_a_draft(guild):
    guild.tap("Sam", "guild.resize", size=3)
    guild.tap("Sam", "guild.deal")
    assert guild.refused("Sam", "guild.resize", size=4) in guild.reads("Sam", "charter/")

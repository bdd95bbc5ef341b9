import gzip
import re

from tests.guild.job.party import ASH, BRIN
from tests.support.sitting import SCREEN


def next_turn(job, name="Sam"):
    fight = job.state.fight
    job.tap(name, "job.end_turn", turn=fight.turn, round=fight.round)
    return job.last.text


def test_turns_go_by_initiative_skip_the_fallen_and_show_on_every_screen(job):
    job.tap("Sam", "job.add_foes", name="Rat", hp=4, count=2, faces=[11])
    job.tap("Sam", "job.start_fight", faces=[15, 1, 5])
    for viewer in ("Tom", SCREEN):
        assert "Ash’s turn" in job.reads(viewer)
    assert "not your turn" in job.refused("Tom", "job.end_turn", turn=str(ASH), round=1)
    assert next_turn(job, "Mara") == "Rat ×2's turn."
    assert "already ended" in job.refused("Sam", "job.end_turn", turn=str(ASH), round=1)
    first, second = sorted(job.state.foes)
    job.tap("Sam", "job.damage", foes=[second], amount=9)
    job.tap("Sam", "job.remove_foe", foe=first)
    assert [next_turn(job), next_turn(job)] == ["Brin's turn.", "Round 2. Ash's turn."]


def test_a_hidden_foe_and_any_foes_hit_points_reach_nobody_else(job):
    job.tap("Sam", "job.add_foes", name="Lurker", hp=50, hidden=True, faces=[20])
    job.tap("Sam", "job.add_foes", name="Ogre", hp=5959, faces=[2])
    job.tap("Sam", "job.start_fight", faces=[5, 5, 5])
    job.tap("Sam", "job.damage", foes=sorted(job.state.foes), characters=[BRIN], amount=1)
    assert "Lurker 49/50" in job.reads("Sam")
    assert "Lurker" not in job.reads("Sam", "journal/")
    assert "The GM’s turn" in job.reads("Mara")
    job.tap("Sam", "table.hand_over", seat=job.seat("Tom"))
    for viewer in ("Mara", "Tom", SCREEN):
        page = job.page(viewer)
        assert "Ogre" in page
        assert "Lurker" not in page
        assert "5958/" not in job.reads(viewer)


def test_the_foe_whose_turn_it_is_cannot_be_undone_out_of_the_fight(job):
    added = job.tap("Sam", "job.add_foes", name="Ogre", hp=9, faces=[20])
    job.tap("Sam", "job.start_fight", faces=[1, 1, 1])
    assert "later entry depends" in job.refused("Sam", "table.undo", entry=added)


def test_a_turn_cannot_be_undone_back_to_a_foe_who_is_gone(job):
    job.tap("Sam", "job.add_foes", name="Ogre", hp=9, faces=[20])
    job.tap("Sam", "job.start_fight", faces=[1, 1, 1])
    next_turn(job)
    passed = job.last.number
    job.tap("Sam", "job.remove_foe", foe=min(job.state.foes))
    assert "later entry depends" in job.refused("Sam", "table.undo", entry=passed)


def test_ending_an_evening_is_not_a_rest_and_keeps_the_note(job):
    job.tap("Sam", "job.damage", everyone=True, amount=2)
    before = job.state.members
    job.tap("Sam", "job.end_evening", note="At the cellar door.")
    assert "At the cellar door." in job.reads(SCREEN)
    job.tap("Sam", "job.begin_evening", evening=2)
    assert job.state.members == before
    assert "already begun" in job.refused("Sam", "job.begin_evening", evening=2)


def test_the_third_evening_brings_a_reminder_and_a_fifth_needs_consent(job):
    reminded = []
    for evening in (2, 3, 4):
        job.tap("Sam", "job.end_evening")
        reminded.append("three evenings" in job.told)
        job.tap("Sam", "job.begin_evening", evening=evening)
    assert reminded == [False, False, True]
    job.tap("Sam", "job.end_evening")
    job.tap("Mara", "job.consent", agree=True)
    job.tap("Tom", "job.consent", agree=False)
    assert "Ask Tom and Priya" in job.refused("Sam", "job.begin_evening", evening=5)
    job.tap("Sam", "job.begin_evening", evening=5, overrule=True)
    assert "overruled" in job.told


def test_a_character_whose_player_leaves_stays_and_is_played_from_the_gms_screen(job):
    assert "Longbow" not in job.reads("Sam")
    job.tap("Sam", "table.remove_seat", seat=job.seat("Mara"))
    assert "Longbow +4" in job.reads("Sam")
    job.tap("Sam", "job.check", character=ASH, test="str", faces=[9])
    assert "Ash" in job.reads(SCREEN)


def test_the_gm_is_one_tap_from_the_sheet_of_a_player_with_no_phone(job):
    job.tap("Sam", "table.add_seat", name="Lou")
    state, lou = job.state.copied(), job.seat("Lou")
    state.members[ASH].seat = lou
    job.set_out(state)
    cards = job.page("Sam").partition("</main>")[0]
    assert re.findall(r'as/(\d+)/" aria-label="Act for', cards) == [str(lou)]
    assert "Longbow +4" in job.reads("Sam", f"as/{lou}/")
    job.tap("Sam", "job.use", acting_for="Lou", character=ASH, item="arrows", faces=[2])
    assert job.last.verdict == "Down to d10."


def test_the_responsibility_is_pinned_above_the_sheet_and_printed_with_it(job):
    for path in ("", f"field-sheet/?character={ASH}"):
        text = job.reads("Mara", path)
        assert text.index("Treasurer. Half the advances") < text.index("Tiefling Fighter 1")
    assert "not out on a job" in job.reads("Mara", "field-sheet/?character=x")


def test_a_sheets_corrections_are_offered_only_to_its_player_and_the_gm(job):
    viewers = ("Mara", "Sam", "Tom", SCREEN)
    pages = [job.page(name, f"field-sheet/?character={ASH}") for name in viewers]
    for op in ("job.override", "job.set_training", "job.reassess"):
        assert [op in page for page in pages] == [True, True, False, False]


def test_a_phone_holding_a_full_sheet_loads_under_30_kb_compressed(job):
    for name in ("Sam", "Mara"):
        assert len(gzip.compress(job.page(name).encode())) < 30_000


def test_the_recap_tells_who_went_and_what_they_found(job):
    job.tap("Tom", "job.find", character=BRIN, name="Jade idol", worth=250)
    recap = job.reads("Tom", f"recap/{job.snapshot.game.number}/")
    assert "Ash, Tiefling Fighter 1, played by Mara. Responsible as Treasurer." in recap
    assert "Jade idol: 250 gold." in recap

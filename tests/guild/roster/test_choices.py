import pytest

from guild.fifth_edition import features, learning
from guild.fifth_edition.model import Counter
from tests.guild.fifth_edition.cast import character
from tests.guild.headquarters.hall import Hall
from tests.guild.job.conftest import job  # noqa: F401
from tests.guild.job.party import BRIN


@pytest.fixture
def hall(db):
    hall = Hall()
    hall.change(**dict(character("Human", "Wizard", 2, "Brom", int=15)))
    hall.fund(30)
    return hall


def picks(sheet, key):
    return [each.partition(":")[2] for each in learning.selection(sheet, key).picks]


def choosing(number, key, *names):
    return {"character": number, "selection": key, "picks": [f"spell:{name}" for name in names]}


def test_a_sheet_that_has_not_chosen_shows_its_spells_and_says_that_they_can_change(hall):
    hall.change(notes="Owes Tam.", counters={"luck": Counter(name="Luck", most=2)})
    page = f"character/?n={hall.brom}"
    for words in (
        "Magic Missile",
        "Arcane Recovery 1 of 1 left",
        "Human Ability Score",
        "Owes Tam.",
        "Luck",
    ):
        assert words in hall.reads("Tom", page)
    assert "suggestions that you can change" in hall.reads("Mara", page)
    assert "suggestions that you can change" not in hall.reads("Tom", page)
    hall.tap("Mara", "guild.choose", **choosing(hall.brom, "prepared-0", "sleep"))
    assert hall.last.text == "Brom chooses. Wizard spells prepared: Sleep."
    assert "suggestions that you can change" not in hall.reads("Mara", page)
    assert "1 of 5 prepared" in hall.reads("Mara", f"choices/?n={hall.brom}")
    assert "With a higher slot" in hall.reads("Tom", f"powers/?n={hall.brom}")


def test_only_the_owner_gets_a_form_and_an_unknown_list_is_refused(hall):
    page = f"choices/?n={hall.brom}&list=book-0"
    assert "Grease" in hall.reads("Mara", page)
    assert "Grease" not in hall.reads("Tom", page)
    assert "no such choice" in hall.refused("Mara", "guild.choose", **choosing(hall.brom, "book-1"))


def test_the_training_room_shows_what_a_level_brings_and_then_its_choices(hall):
    page = f"spend/?n={hall.brom}"
    for words in ("4 more hit points", "Level 2 spell slots: 2", "Scorching Ray and Hold Person"):
        assert words in hall.reads("Mara", page)
    hall.buy("level", level=3)
    assert "Level 3 brought choices" in hall.reads("Mara", page)
    hall.buy("level", level=4, feat="feature:feat.closer")
    assert "New: Ability Score Improvement and Closer." in hall.last.notes
    hall.tap("Mara", "hq.reverse", posting=hall.posting)
    assert "Closer" not in [each.feature.name for each in features.held(hall.sheet)]


def test_reversing_a_level_takes_back_its_spells_even_after_they_were_changed(hall):
    before = picks(hall.sheet, "book-0")
    hall.buy("level", level=3)
    hall.tap("Mara", "guild.choose", **choosing(hall.brom, "book-0", "web", "blur", *before))
    hall.tap("Mara", "guild.choose", **choosing(hall.brom, "prepared-0", "web", *before[:5]))
    hall.tap("Mara", "hq.reverse", posting=hall.posting)
    assert (picks(hall.sheet, "book-0"), picks(hall.sheet, "prepared-0")) == (before, before[:5])
    hall.buy("level", level=3)
    assert picks(hall.sheet, "book-0")[-2:] == ["web", "blur"]


def test_a_job_allows_a_first_choice_preparing_after_a_long_rest_and_an_overrule(job):  # noqa: F811
    sleep, shield = (choosing(BRIN, "prepared-0", name) for name in ("sleep", "shield"))
    job.tap("Tom", "job.choose", **sleep)
    job.tap("Sam", "job.rest", length="short", everyone=True)
    assert "after a long rest" in job.refused("Tom", "job.choose", **shield)
    assert "after a long rest" in job.reads("Tom", f"choices/?n={BRIN}&list=prepared-0")
    job.tap("Sam", "job.rest", length="long", everyone=True)
    assert "1 of 3 prepared" in job.reads("Tom", "?panel=*")
    entry = job.tap("Tom", "job.choose", **shield)
    assert picks(job.sheet(BRIN), "prepared-0") == ["shield"]
    job.undo("Tom", entry)
    assert picks(job.sheet(BRIN), "prepared-0") == ["sleep"]

    light, message = (choosing(BRIN, "cantrips-0", name) for name in ("light", "message"))
    job.tap("Tom", "job.choose", **light)
    assert "at headquarters" in job.refused("Tom", "job.choose", **message)
    job.tap("Sam", "job.overrule", character=BRIN, on=True)
    job.tap("Tom", "job.choose", **message)
    assert "The GM overruled this" in job.told


def test_only_a_sheet_with_notes_is_told_that_they_are_kept(hall):
    page = f"character/?n={hall.brom}"
    assert "as you left them" not in hall.reads("Mara", page)
    hall.change(notes="Owes Tam.")
    assert "as you left them" in hall.reads("Mara", page)


def test_a_sheet_on_paper_has_its_uses_and_its_spell_attack(hall):
    hall.change(**dict(character("Human", "Cleric", 2, "Brom", wis=15)))
    page = hall.reads("Mara", f"character/?n={hall.brom}")
    assert "Channel Divinity (1 per short rest)" in page
    assert "+5 to hit" in page.partition("Cleric save DC 13")[2][:15]


def test_a_level_names_the_suggested_spells_that_it_drops(hall):
    hall.change(**dict(character("Elf", "Cleric", 2, "Brom", wis=15)))
    assert "To make room, you lose Command and Shield of Faith." in hall.reads(
        "Mara", f"spend/?n={hall.brom}"
    )

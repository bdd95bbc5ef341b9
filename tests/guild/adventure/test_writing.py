"""What members write stays theirs, whoever holds the chair and however late it arrives."""

import pytest

from games.engine.refusal import NeedsConfirmation, Refusal
from guild import demo as steps
from guild.adventure.actions.writing import set_aside
from guild.models import Adventure
from tests.guild.stale import send, type_in
from tests.support.sitting import SCREEN

GEESE = {"title": "Forty Geese", "summary": "They have the bridge."}


def draft(guild, name):
    return guild.campaign.member(guild.seat(name)).briefing


def aside(guild, name):
    return [each.title for each in set_aside(guild.campaign, guild.seat(name))]


def test_a_job_withdrawn_by_a_new_gm_goes_back_to_its_author(guild):
    guild.tap("Sam", "guild.post", briefing=GEESE)
    guild.tap("Sam", "table.hand_over", seat=guild.seat("Mara"))
    guild.tap("Mara", "guild.write", briefing={"title": "Mara’s own"})
    guild.as_gm("withdraw")
    assert (draft(guild, "Sam").summary, draft(guild, "Mara").title) == (
        "They have the bridge.",
        "Mara’s own",
    )


def test_a_job_from_before_authors_were_recorded_goes_back_to_its_gm(guild):
    guild.tap("Sam", "guild.post", briefing=GEESE)
    Adventure.objects.update(author=None)
    guild.as_gm("withdraw")
    assert draft(guild, "Sam").title == "Forty Geese"


def test_a_withdrawn_job_is_set_aside_in_private_if_its_author_has_begun_another(guild):
    guild.tap("Sam", "guild.post", briefing=GEESE)
    guild.tap("Sam", "guild.write", briefing={"title": "The Sequel"})
    guild.as_gm("withdraw")
    assert (draft(guild, "Sam").title, aside(guild, "Sam")) == ("The Sequel", ["Forty Geese"])
    guild.tap("Sam", "guild.take_up", place=0, title="Forty Geese")
    assert (draft(guild, "Sam").title, aside(guild, "Sam")) == ("Forty Geese", ["The Sequel"])
    assert "no longer" in guild.refused("Sam", "guild.tear_up", place=0, title="Forty Geese")
    guild.tap("Sam", "table.hand_over", seat=guild.seat("Mara"))
    assert "The Sequel" in guild.reads("Sam", "briefing/")
    for name, path in (("Mara", "briefing/"), ("Mara", "as/1/briefing/"), (SCREEN, "briefing/")):
        assert "Sequel" not in guild.page(name, path)
    guild.tap("Sam", "guild.tear_up", place=0, title="The Sequel")
    assert aside(guild, "Sam") == []


def test_a_pick_for_a_withdrawn_job_does_not_land_on_the_next(guild):
    seen = guild.tap("Sam", "guild.post")
    guild.as_gm("withdraw")
    guild.tap("Sam", "guild.post", briefing=GEESE)
    pick = {"adventure": 1, "character": guild.roster("Mara")[0].number}
    with pytest.raises(Refusal, match="before the job was withdrawn"):
        send(guild, "Mara", "guild.send", pick, seen=seen)


def test_a_job_posted_from_a_stale_device_has_what_was_written_on_both(guild):
    guild.tap("Sam", "guild.write", briefing=GEESE | {"wage": 9})
    stale = {"briefing": {"title": "", "summary": "", "client": "The miller"}}
    untouched = ["briefing.title", "briefing.summary", "briefing.wage"]
    send(guild, "Sam", "guild.post", stale, was={"briefing.client": ""}, untouched=untouched)
    posted = guild.campaign.adventure.briefing
    assert (posted.title, posted.client, posted.wage) == ("Forty Geese", "The miller", 9)


def test_stale_forms_at_a_briefing_change_only_what_was_touched(guild):
    steps.brief(guild.offstage)
    first, second, _ = (each.character for each in guild.campaign.adventure.party)
    responsibility = next(iter(guild.campaign.adventure.responsibilities))
    guild.as_gm("amend", wage=8)
    guild.as_gm("advance", amounts={first: 5})
    guild.as_gm("promise", responsibility=responsibility, bonus=1, paid_if="By Tuesday.")
    for op, args, untouched in (
        ("amend", {"rating": 2, "wage": 3}, "wage"),
        ("advance", {"amounts": {str(first): 1, str(second): 2}}, f"amounts.{first}"),
        ("promise", {"responsibility": responsibility, "bonus": 4, "paid_if": ""}, "paid_if"),
    ):
        send(guild, "Sam", f"guild.{op}", {"adventure": 1, **args}, untouched=[untouched])
    now = guild.campaign.adventure
    assert (now.briefing.rating, now.briefing.wage) == (2, 8)
    assert [each.advance for each in now.party] == [5, 2, 1]
    assert (
        now.responsibilities[responsibility].bonus,
        now.responsibilities[responsibility].paid_if,
    ) == (4, "By Tuesday.")


def test_a_story_that_the_departure_cuts_short_follows_its_character_and_comes_home(guild):
    steps.brief(guild.offstage)
    hero = {"character": steps.party(guild)[0].number}
    guild.tap("Mara", "guild.describe", notes="Owes", **hero)
    steps.depart(guild)
    guild.tap("Sam", "job.write_notes", notes="Cursed. Owes", **hero)
    type_in(guild, "Mara", "guild.describe", "notes", "Owes", "Owes a goose.", **hero)
    assert "Mara’s character" in guild.refused("Tom", "guild.describe", notes="", **hero)
    steps.come_home(guild)
    assert steps.party(guild)[0].sheet.notes == "Cursed. Owes a goose."


def test_last_words_can_be_finished_after_the_return_by_their_player_alone(guild):
    fallen, living, _ = guild.debrief(dead=(0,))
    guild.tap("Mara", "guild.last_words", character=fallen.number, words="Mind the rope.")
    assert "Mind the rope." in guild.reads("Tom", f"character/?n={fallen.number}")
    for character, why in ((fallen, "Mara’s character"), (living, "not finished")):
        assert why in guild.refused("Tom", "guild.last_words", character=character.number, words="")


def test_a_typed_background_is_replaced_at_random_only_after_asking(guild):
    hero = {"character": guild.roster("Mara")[0].number}
    guild.tap("Mara", "guild.describe", background="Goose wrangler", **hero)
    with pytest.raises(NeedsConfirmation, match="Goose wrangler") as asked:
        guild.tap("Mara", "guild.background", **hero)
    guild.tap("Mara", "guild.background", **hero, **asked.value.arguments)
    guild.tap("Mara", "guild.background", **hero)
    assert guild.roster("Mara")[0].sheet.background not in ("", "Goose wrangler")

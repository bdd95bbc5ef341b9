"""The ready-made jobs name only what exists, are fair, and can be played to the end."""

import tomllib
from pathlib import Path

import pytest

import guild
from guild import demo
from guild.fifth_edition import library, loot
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.entries import Monster
from guild.noticeboard.rules.difficulty import band, dangers, squads_of, strain, usual_party
from guild.noticeboard.rules.ready_made import ADVENTURES
from tests.guild.cast import founded
from tests.support.sitting import SCREEN

JOBS = ADVENTURES.ready_made()
CONTENT = Path(guild.__file__).parent / "adventure" / "content"
RATES = tomllib.loads((CONTENT / "pay.toml").read_text("utf-8"))["rates"]
CARDS = tomllib.loads((CONTENT / "responsibilities.toml").read_text("utf-8"))["cards"]

each_job = pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)


def test_there_are_eight_from_rating_one_to_ten_each_with_a_map_of_its_own():
    assert [job.briefing.rating for job in JOBS.values()] == [1, 2, 3, 4, 5, 6, 8, 10]
    assert len({card.picture for job in JOBS.values() for card in job.scenes}) == 8


@each_job
def test_a_job_is_complete_and_on_default_pay(job):
    briefing = job.briefing
    assert all((briefing.title, briefing.client, briefing.summary, job.notes))
    assert (briefing.wage, briefing.bonus, briefing.advance) == (None, None, None)
    # Three Responsibilities are paid on what the briefing names.
    assert all(word in briefing.terms for word in ("Deadline", "Appraiser", "Prototype"))
    assert len(job.scenes) in (5, 6)
    assert all(card.title and card.aloud and card.notes and card.is_map for card in job.scenes)
    assert len({card.area for card in job.scenes}) == len(job.scenes)
    assert sum(card.finale for card in job.scenes) == 1


@each_job
def test_every_responsibility_is_tempted_and_no_other(job):
    tempted = {each.responsibility for card in job.scenes for each in card.temptations}
    assert tempted == {card["name"] for card in CARDS}


@each_job
def test_its_foes_exist_and_its_traps_roll_dice(job):
    for card in job.scenes:
        assert all(library.find(group.monster, Monster) for group in card.foes)
        assert all(formulas.amount(trap.damage, {}).dice for trap in card.traps)


@each_job
def test_its_loot_is_read_as_meant_and_comes_to_the_usual_treasure(job):
    gold = 0
    for find in (find for card in job.scenes for find in card.loot):
        items, guesses = loot.read(find.name, find.count, worth=find.worth)
        assert not guesses
        if find.name.startswith("Potion"):
            assert library.kind_of(items[0].magic) == "item"
        gold += sum(item.worth * item.count for item in items)
    assert gold == pytest.approx(RATES[job.briefing.rating - 1]["treasure"], rel=0.1)


@each_job
def test_its_fights_build_to_a_hard_finale_that_a_party_can_reach_without_resting(job):
    party = usual_party(job.briefing.rating)
    strains = {card: strain(squads_of(card.foes), party) for card in job.scenes}
    for card, cost in strains.items():
        assert 0.45 <= cost < 0.8 if card.finale else band(cost) in ("Easy", "Fair")
        assert all(each.luck == 2 for each in dangers(squads_of(card.foes), party, card.traps))
    assert sum(strains.values()) < 1.25


@pytest.mark.parametrize("key", JOBS)
def test_every_scene_starts_and_its_loot_can_be_picked_up(db, key):
    table = founded(size=1)
    table.tap("Sam", "guild.post_prepared", key=key)
    demo.gather(table.offstage)
    demo.depart(table)
    [carrier] = table.roster("Mara")
    for number, card in enumerate(JOBS[key].scenes, 1):
        table.tap("Sam", "job.start_scene", scene=number, card=card.id)
        shown = table.reads(SCREEN)
        assert card.title in shown
        assert card.notes[:30] not in shown
        if card.loot:
            table.tap("Sam", "job.hand_out_loot", card=card.id, character=carrier.number)

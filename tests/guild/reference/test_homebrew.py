"""Saving, deleting, exporting and importing a guild's own entries."""

import json

import pytest

from games.engine.refusal import Refusal
from guild import demo as steps
from guild.fifth_edition import library
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.vocabulary.entries import Entry, MagicItem, Monster
from guild.reference.rules import homebrew
from tests.data.tables import cell, exported, imported, sealed
from tests.guild.reference.forms import Form, own

SPARK = {"name": "Spark", "level": 0, "school": "evocation"}
GRUE = {"name": "Grue", "ac": 12, "hp": 9, "cr": 1}


def fields(guild, key):
    kind, number = homebrew.parts_of(key)
    return {"kind": kind, "number": number, "version": homebrew.version_of(key, own(guild))}


def write(guild, kind, entry):
    guild.tap("Sam", "guild.save_entry", kind=kind, entry=json.dumps(entry))
    return next(iter(own(guild)))


def change(guild, key, **changes):
    entry = json.dumps(json.loads(own(guild)[key]) | changes)
    guild.tap("Sam", "guild.save_entry", entry=entry, **fields(guild, key))


def stored(guild, key):
    return library.find(key, Entry, own(guild))


def set_out(guild):
    steps.brief(guild.offstage)
    steps.depart(guild.offstage)
    return steps.party(guild)[0].number


def warded(bonus):
    return {"name": "Ward", "owner": "Everyone", "modifiers": [{"when": "ac", "add": bonus}]}


def test_a_feature_reaches_its_owners_at_home_and_on_the_job(guild):
    def at_home(number):
        return Numbers(guild.campaign.characters[number].sheet).armour_class

    before = {number: at_home(number) for number in guild.campaign.characters}
    key = write(guild, "feature", warded(1))
    assert all(at_home(number) == ac + 1 for number, ac in before.items())
    away = set_out(guild)
    change(guild, key, **warded(3))
    assert Numbers(guild.state.members[away].sheet).armour_class == before[away] + 3
    steps.come_home(guild)
    assert all(at_home(number) == ac + 3 for number, ac in before.items())


def test_a_class_from_another_book_is_played_by_its_features(hall):
    tinker = hall.sheet.careers[0].model_copy(deep=True)
    tinker.facts.name, tinker.archetype = "Tinker", None
    hall.change(careers=[tinker])
    before = Numbers(hall.sheet).max_hp
    hall.change(hp=before)
    sturdy = {"name": "Sturdy", "owner": "Tinker", "modifiers": [{"when": "max-hp", "add": 4}]}
    key = write(hall, "feature", sturdy)
    assert (hall.sheet.hp, Numbers(hall.sheet).max_hp) == (before + 4, before + 4)
    assert sum(key in each.sheet.homebrew for each in hall.campaign.characters.values()) == 1


def test_foes_and_items_follow_a_change_and_outlast_a_deletion(guild):
    grue = write(guild, "monster", GRUE)
    blade = write(guild, "item", {"name": "Dawn", "bases": ["longsword"], "bonus": 1})
    finder = set_out(guild)
    guild.tap("Sam", "job.add_foes", monster=grue)
    guild.tap("Sam", "job.find", character=finder, name="Dawn")
    change(guild, grue, ac=17)
    change(guild, blade, name="Dusk", bonus=2)
    for key in (grue, blade):
        guild.tap("Sam", "guild.delete_entry", **fields(guild, key))
    write(guild, "spell", SPARK)
    (foe,) = guild.state.foes.values()
    (item,) = (each for each in guild.state.members[finder].sheet.items.values() if each.homebrew)
    assert library.find(foe.monster, Monster, foe.homebrew).ac == 17
    assert (item.name, item.bonus) == ("Dusk", 2)
    assert library.find(item.magic, MagicItem, item.homebrew).bonus == 2
    assert not {grue, blade} & own(guild).keys()


def test_a_deleted_feature_stays_with_whoever_has_it(guild):
    key = write(guild, "feature", warded(1))
    form = Form(guild, "Mara", f"edit={key}")
    assert 'data-confirm="Delete this feature' in form.html
    form.done("delete")
    write(guild, "spell", SPARK)
    assert key not in own(guild)
    assert key in guild.roster("Tom")[0].sheet.homebrew


def test_entries_name_each_other_and_one_that_is_needed_stays(guild):
    spark = write(guild, "spell", SPARK)
    form = Form(guild, "Sam", "copy=item:wand-of-fireballs")
    form.fill({"name": "Sparkler", "actions.0.spell": "spark"}).done()
    assert stored(guild, next(iter(own(guild)))).actions[0].spell == spark
    refusal = guild.refused("Sam", "guild.delete_entry", **fields(guild, spark))
    assert refusal == "Spark is needed by Sparkler. Take it out of there first."


def test_a_name_that_two_entries_share_is_told_apart(guild):
    write(guild, "spell", SPARK | {"name": "Fireball"})
    form = Form(guild, "Sam", "copy=item:wand-of-fireballs")
    assert '"Fireball (the guild’s own)"' in form.html
    form.done()
    assert stored(guild, next(iter(own(guild)))).actions[0].spell == "spell:fireball"


@pytest.mark.parametrize(
    ("choice", "texts"), [("save-over", ["Tom’s"]), ("save-new", ["Tom’s", "Mara’s"])]
)
def test_two_people_saving_one_entry_lose_nothing_unasked(guild, choice, texts):
    key = write(guild, "spell", SPARK)
    mara, tom = (Form(guild, name, f"edit={key}") for name in ("Mara", "Tom"))
    mara.fill({"text": "Mara’s"}).done()
    tom.fill({"text": "Tom’s"}).press("save")
    assert "Somebody has changed this spell since you opened it." in tom.reads
    assert "Mara’s" in tom.reads
    assert (stored(guild, key).text, tom.fields["text.0.0"]) == ("Mara’s", "Tom’s")
    assert "Somebody has changed" in tom.press("add:actions").press("save").reads
    tom.done(f"{choice}:{homebrew.version_of(key, own(guild))}")
    assert [stored(guild, each).text for each in own(guild)] == texts


def test_an_entry_deleted_while_it_is_edited_can_be_brought_back(guild):
    key = write(guild, "spell", SPARK)
    form = Form(guild, "Tom", f"edit={key}").fill({"text": "Mine"})
    guild.tap("Sam", "guild.delete_entry", **fields(guild, key))
    assert "Somebody has deleted this spell" in form.press("save").reads
    form.done("save-over:")
    assert stored(guild, key).text == "Mine"


def test_a_form_sent_twice_saves_once(guild):
    form = Form(guild, "Sam", "copy=spell:bless")
    form.done()
    form.done()
    assert len(own(guild)) == 1


def test_only_the_gm_changes_them_during_a_job(guild):
    set_out(guild)
    form = Form(guild, "Mara", "copy=spell:bless").fill({"name": "Blessier"}).press("save")
    assert "for its GM to change" in form.reads
    assert (form.fields["name.0.0"], own(guild)) == ("Blessier", {})


@pytest.mark.parametrize(
    ("kind", "entry", "message"),
    [
        ("spell", "{", "could not be read"),
        ("spell", SPARK | {"colour": "red"}, "“colour”: There is no such field."),
        ("item", {"name": "Rod", "actions": [{"spell": "spell:no"}]}, "Action 1 › Casts the spell"),
        ("item", {"name": "Rod", "sort_of": "spell:bless"}, "Is one sort of: “spell:bless” is not"),
        ("feature", {"name": "F", "skills": ["juggling"]}, "Each of these must be a skill."),
        (
            "feature",
            {"name": "F", "choice": {"of": "skills", "default": ["spell:bless"]}},
            "Choice › Picked at first: Each of these must be a skill.",
        ),
        ("monster", GRUE | {"traits": [{"name": "T", "text": "x" * 4000}] * 4}, "most is 16,000"),
    ],
)
def test_the_command_checks_for_itself(guild, kind, entry, message):
    text = entry if isinstance(entry, str) else json.dumps(entry)
    assert message in guild.refused("Sam", "guild.save_entry", kind=kind, entry=text)


def test_odd_entries_break_no_sheet(guild):
    spell = write(guild, "spell", SPARK | {"classes": ["Wizard", "Cleric"]})
    change(guild, spell, actions=[{"spell": spell}])
    ruinous = [{"when": about, "add": -9999} for about in ("max-hp", "score", "speed", "ac")]
    odd = {"name": "Odd", "owner": "Everyone", "modifiers": ruinous, "uses": -3}
    odd |= {"actions": [{"spell": spell}], "spells": {1: [spell]}, "choice": {"count": 99}}
    feature = write(guild, "feature", odd | {"group": "", "listed": [spell]})
    change(guild, feature, requires=[feature])
    number = guild.roster("Mara")[0].number
    assert "Odd" in guild.reads("Mara", f"character/?n={number}")
    assert guild.campaign.characters[number].sheet.hp >= 1
    set_out(guild)
    change(guild, feature, modifiers=[])
    assert all(feature in each.sheet.homebrew for each in guild.state.members.values())


def test_a_key_that_is_yet_to_be_given_out_is_refused(guild):
    given = {"kind": "spell", "number": 10**6, "entry": json.dumps(SPARK)}
    assert "never had" in guild.refused("Sam", "guild.save_entry", **given)


def test_control_characters_are_dropped(guild):
    assert stored(guild, write(guild, "spell", SPARK | {"name": "S\0pa\u202erk"})).name == "Spark"


def test_a_full_guild_can_still_change_an_entry(guild, monkeypatch):
    monkeypatch.setattr(homebrew, "MOST_ENTRIES", 1)
    key = write(guild, "spell", SPARK)
    with pytest.raises(Refusal, match="Delete one first"):
        write(guild, "monster", GRUE)
    change(guild, key, level=1)
    assert stored(guild, key).level == 1


@pytest.mark.parametrize("reader", [None, "Tom"])
def test_they_survive_export_and_import(guild, reader):
    write(guild, "feature", warded(1))
    Form(guild, "Sam", "copy=monster:lich").done()
    arrived = imported(exported(guild, reader))
    assert own(arrived) == own(guild)
    assert "Lich Medium undead, CR 21" in arrived.reads("Tom", "reference/hits/?kind=own")


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        (
            "json",
            SPARK | {"level": 12},
            r"own spell:own-\d+ is wrong \(Level: It must be 9 or less",
        ),
        ("json", [], "json: Input should be a valid dictionary"),
        ("key", "spell:fireball", "not the key of a guild’s own entry"),
        ("key", "spell:own-999999", "not the key of a guild’s own entry"),
    ],
)
def test_an_import_with_a_bad_entry_is_refused(guild, column, value, message):
    write(guild, "spell", SPARK)
    whole = json.loads(exported(guild))
    row, at = cell(whole, "games.kept", column)
    row[at] = value
    with pytest.raises(Refusal, match=message):
        imported(sealed(whole))

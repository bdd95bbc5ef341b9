"""The homebrew form: what it can say, and what it says about mistakes."""

import pytest
from django.conf import settings
from django.template import engines
from pydantic_core import to_json

from guild.fifth_edition import library
from guild.fifth_edition.vocabulary.actions import DOES
from guild.fifth_edition.vocabulary.entries import Entry, Monster, Spell
from guild.fifth_edition.vocabulary.formulas import VALUES
from guild.fifth_edition.vocabulary.words import SITUATIONS, SUBJECTS, TRIGGERS
from guild.reference.rules import drafts, homebrew
from guild.reference.rules.names import Names, words_stored
from guild.reference.rules.shapes import shapes, wordings
from guild.reference.screens.form import FormWriter
from tests.guild.reference.forms import Fields, Form, own
from tests.support.sitting import words


@pytest.mark.parametrize("kind", homebrew.KINDS)
def test_any_entry_copied_and_saved_unchanged_is_equal(kind):
    model, names = library.KINDS[kind], Names({})
    contents = engines["jinja2"].env.get_template("guild/reference/fields.html").module.contents
    entries = dict(library.every(kind, Entry))
    assert len(entries) > 200
    for key, entry in entries.items():
        form = FormWriter(kind, names).group(model, drafts.draft_of(model, entry, kind, names))
        sent = drafts.Posted(Fields(contents(form)).sent, kind, names).draft(model)
        saved = homebrew.checked(kind, to_json(drafts.document_of(model, sent, names)).decode(), {})
        assert saved.model_dump() == entry.model_dump(), key
        assert model.model_validate_json(homebrew.json_of(saved)) == saved, key


def test_the_manual_has_the_whole_vocabulary():
    manual = (settings.BASE_DIR / "docs" / "homebrew.md").read_text().replace("’", "'")
    assert [name for name in (*VALUES, *SITUATIONS) if f"`{name}`" not in manual] == []
    assert [text for text in TRIGGERS.values() if text not in manual] == []
    for subject, text in SUBJECTS.items():
        able = ", ".join(does for does, about in DOES.items() if subject in about)
        assert f"| {text[0].upper()}{text[1:]} | {able} |" in manual


def test_every_field_of_the_vocabulary_has_its_wording():
    models = [library.KINDS[kind] for kind in homebrew.KINDS]
    for model in models:
        assert wordings(model).keys() == model.model_fields.keys(), model
        models += {each.model for each in shapes(model) if each.model} - set(models)
    assert len(models) == 11


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Melee, Strength, not heavy armor", "melee str -heavy-armour"),
        ("fire or cold and not magical", "fire|cold -magical"),
        ("weapon not undead or construct", "weapon -undead|construct"),
        ("weapon finesse|ranged -disadvantage", "weapon finesse|ranged -disadvantage"),
    ],
)
def test_patterns_are_typed_in_words(typed, stored):
    assert words_stored(typed) == stored


def newest(guild, model):
    return library.find(next(iter(own(guild))), model, own(guild))


def test_a_copy_through_the_page_is_equal(guild):
    Form(guild, "Mara", "copy=monster:lich").done()
    assert newest(guild, Monster).model_dump() == library.find("monster:lich", Monster).model_dump()


def test_a_spell_is_written_from_nothing(guild):
    form = Form(guild, "Mara", "new=spell")
    form.fill({"name": "Frost Snap", "level": "1", "school": "evocation", "classes": "wizard"})
    form.press("add:actions").press("add:actions.0.then").press("add:actions.0.then.0.effect")
    form.press("add:actions.0.then.0.effect.0.modifiers")
    effect = "actions.0.then.0.effect.0"
    form.fill(
        {
            "actions.0.attack": "ranged",
            "actions.0.damage.0.0": "cold",
            "actions.0.damage.0.1": "(slot+1)d8",
            "actions.0.then.0.save": "con",
            f"{effect}.lasts": "until the target’s next turn ends",
            f"{effect}.modifiers.0.when": "speed",
            f"{effect}.modifiers.0.does": "halve",
        }
    )
    preview = words(form.send("preview").text)
    assert "2d8 cold; then Constitution save or halve speed until the target’s next" in preview
    assert not own(guild)
    form.done()
    spell = newest(guild, Spell)
    assert (spell.classes, spell.actions[0].then[0].effect.lasts) == (("Wizard",), "target-end")
    assert words(guild.last.text) == "Mara wrote a spell of the guild’s own: Frost Snap."


def test_removing_a_group_keeps_the_typing_in_the_others(guild):
    form = Form(guild, "Sam", "copy=monster:goblin").fill({"actions.1.to_hit": "not yet"})
    second = form.fields["actions.1.name.0.0"]
    form.press("remove:actions.0")
    assert form.fields["actions.0.name.0.0"] == second
    assert form.fields["actions.0.to_hit.0.0"] == "not yet"


@pytest.mark.parametrize(
    ("copied", "field", "typed", "message"),
    [
        ("spell:fireball", "name", " ", "Name: Fill this in."),
        ("spell:fireball", "level", "10", "Level: It must be 9 or less."),
        ("spell:fireball", "level", "third", "Level: Write a whole number."),
        ("spell:fireball", "lasts", "ages", "Lasts: Write rounds, minutes"),
        ("spell:fireball", "text", "x" * 4001, "Description: The most is 4,000 characters."),
        ("spell:fireball", "actions.0.damage.0.1", "8d", "Action 1 › Damage: Write a number or"),
        ("spell:fireball", "actions.0.damage.0.1", "", "Damage: Fill in “Dice” as well."),
        ("spell:fireball", "actions.0.attack", "melee", "Action 1: A step has one roll."),
        (
            "spell:bless",
            "actions.0.effect.0.modifiers.0.when.0.1",
            "on tuesdays",
            "Action 1 › Lasting effect › Modifier 1 › Applies to: “on” is not a word",
        ),
        ("monster:wolf", "actions.0.to_hit", "", "Action 1 › To hit: A monster’s attack needs"),
        ("monster:wolf", "actions.0.then.0.dc", "", "Action 1 › Further step 1 › DC: Give the"),
        ("monster:wolf", "actions.0.attack", "", "Action 1 › Attack roll: Choose melee or"),
        ("monster:wolf", "actions.0.then.0.save", "", "step 1 › Target’s save: Choose the"),
        ("monster:wolf", "actions.0.damage.0.1", "2d4+mod", "Damage: A monster has no “mod”."),
        ("spell:fireball", "actions.0.save", "", "Target’s save: Half damage needs a save"),
        ("spell:bless", "lasts", "instant", "Lasts: A spell that needs concentration has to"),
        ("spell:bless", "lasts", "Concentration, up to 1 minute", "Write only the time here"),
        ("spell:bless", "lasts", "1.5 hours", "1 minute; or pick from its list."),
        ("item:wand-of-paralysis", "actions.0.dc", "", "Action 1 › DC: Give the number"),
        ("monster:wolf", "scores.0.2", "31", "Ability scores: It must be 30 or less."),
        ("monster:troll", "actions.0.sequence", "Kick", "It has no action called “Kick”."),
        (
            "item:wand-of-fireballs",
            "actions.0.spell",
            "firebal",
            "Casts the spell: Nothing is called “firebal”. Did you mean “Fireball”?",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_its_field_and_keeps_the_typing(guild, copied, field, typed, message):
    form = Form(guild, "Sam", f"copy={copied}").fill({field: typed})
    before = {name: value for name, value in form.fields.items() if "csrf" not in name}
    form.press("save")
    assert message in form.reads
    assert before.items() <= form.fields.items()
    assert not own(guild)


def test_the_preview_warns_of_a_class_that_the_guild_lacks(guild):
    form = Form(guild, "Sam", "new=feature").fill({"name": "Gadget", "owner": "Tinker"})
    assert "The guild has no “Tinker” yet" in words(form.send("preview").text)


@pytest.mark.parametrize(
    ("owner", "ability", "warned"),
    [("Fighter", "", True), ("Fighter", "str", False), ("Wizard", "", False), ("Life", "", False)],
)
def test_the_preview_warns_of_a_dc_with_no_ability_in_it(guild, owner, ability, warned):
    form = Form(guild, "Sam", "new=feature").press("add:actions").press("add:ability")
    form.fill({"name": "Trip", "owner": owner, "ability": ability, "actions.0.save": "dex"})
    preview = words(form.send("preview").text)
    assert "Dexterity save" in preview
    assert ("No ability is added" in preview) == warned


def test_a_monsters_preview_works_out_its_own_abilities(guild):
    form = Form(guild, "Sam", "copy=monster:ogre")
    form.fill({"actions.0.to_hit": "str+prof", "actions.0.damage.0.1": "3d8+str"})
    assert "+6 to hit, 3d8+4 bludgeoning" in words(form.send("preview").text)


def test_one_box_takes_several_names(guild):
    Form(guild, "Sam", "copy=spell:eldritch-blast").fill({"classes": "wizard, sorcerer,"}).done()
    assert newest(guild, Spell).classes == ("Wizard", "Sorcerer")
    form = Form(guild, "Sam", "copy=monster:troll")
    form.fill({"actions.0.sequence": "Bite, bite"}).done()
    assert newest(guild, Monster).actions[0].sequence == ("bite", "bite", "claw", "claw")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("Instantaneous", "instant"), ("Up to 10 mins.", "10 minutes"), ("1hr", "1 hour")],
)
def test_a_duration_is_read_as_books_write_it(typed, stored):
    assert Names({}).stored("duration", typed) == stored


def test_markup_in_homebrew_stays_text(guild):
    markup = '"><script>x</script>'
    Form(guild, "Sam", "copy=spell:bless").fill({"name": markup, "text": markup}).done()
    key = next(iter(own(guild)))
    for path in (f"entry/?key={key}", "hits/?kind=own", f"write/?edit={key}"):
        page = guild.page("Mara", f"reference/{path}")
        assert "<script>x" not in page
        assert "&lt;script&gt;x" in page

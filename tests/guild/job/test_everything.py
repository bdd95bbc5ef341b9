"""Every spell, monster action, feature and item goes through the real commands, and is undone."""

from pathlib import Path

import pytest

from guild.fifth_edition import inventory, library, treasure
from guild.fifth_edition.combat import options
from guild.fifth_edition.srd import ABILITIES, CLASSES, RACES, SKILLS
from guild.fifth_edition.vocabulary.entries import Entry, Feature, MagicItem, Monster, Spell
from guild.fifth_edition.vocabulary.words import SUBJECTS, mentioned
from tests.guild.fifth_edition import tally
from tests.guild.job.trials import HERO, MONSTER, PARTNER, Trial, creature, grown, wanted

PARTS = 6
parts = pytest.mark.parametrize("part", range(PARTS))


@pytest.fixture
def trial(db, monkeypatch):
    return Trial(monkeypatch)


def share(kind, model, part):
    return list(library.every(kind, model))[part::PARTS]


def unused(trial, key, entry):
    """Initiative is rolled outside the resolver, so nothing can answer it."""
    due = (each for each in entry.actions if "initiative" not in mentioned(each.trigger))
    return [f"{key}/{each.key}" for each in due if id(each) not in trial.used]


def check_numbers(holder, entry):
    """Its modifiers are on the creature, and every number can be worked out with them."""
    held = [each for source in holder.rules.sources for each in source.modifiers]
    for each in entry.modifiers:
        assert each in held, entry.name
        for subject in SUBJECTS.keys() & mentioned(each.when):
            holder.rules.about(subject, wanted(each.when))
    assert holder.ac >= 5, entry.name
    if not holder.is_foe:
        numbers = holder.numbers
        assert numbers.speed > 0, entry.name
        assert all(-5 <= numbers.save(key) <= 20 for key in ABILITIES), entry.name
        assert all(-5 <= numbers.skill(key) <= 25 for key in SKILLS), entry.name


@parts
def test_every_spell(trial, part):
    missed = []
    for key, spell in share("spell", Spell, part):
        sheet = grown(calling="Cleric")
        gift = Feature(name="Gift", owner="Everyone", spells={1: [key]})
        sheet.homebrew["feature:own-gift"] = gift.model_dump_json(exclude_defaults=True)
        job = trial.job(sheet)
        ways = [o for o in options.options(creature(job, HERO), "spell") if o.entry_key == key]
        assert ways, key
        for option in ways:
            trial.use(job, HERO, option)
        missed += unused(trial, key, spell)
    assert missed == []


@parts
def test_every_monster_action(trial, part):
    missed = []
    for key, monster in share("monster", Monster, part):
        job = trial.job(grown(level=1), key)
        holder = creature(job, MONSTER)
        for each in (monster, *monster.traits):
            check_numbers(holder, each)
        ways = list(options.options(holder))
        # Spells have their own test, so one shows that this monster can cast.
        spells = [each for each in ways if each.kind == "spell"]
        assert bool(spells) == bool(monster.casting), key
        for option in [each for each in ways if each.kind == "monster"] + spells[-1:]:
            trial.use(job, MONSTER, option)
        missed += unused(trial, key, monster)
    assert missed == []


def asker_of(key, option):
    """The feature whose choice can pick this one."""
    return next(
        (asking, each)
        for asking, each in library.every("feature", Feature)
        if each.choice and each.choice.group == option.group
        if key in (each.choice.among or [key])
    )


def sheet_with(key, feature):
    owner = asker_of(key, feature)[1].owner if feature.group else feature.owner
    races = (name for name in RACES if owner == name or owner.endswith(f" {name}"))
    callings = (n for n, c in CLASSES.items() if owner in (n, c.archetypes[0].name))
    sheet = grown(next(races, "Human"), next(callings, "Wizard"))
    if owner == "Feat":
        sheet.levels[3].feat = key
    for each in (key, *feature.requires):
        if (option := library.find(each, Feature)) and option.group:
            sheet.choices[asker_of(each, option)[0]] = (each,)
    # So that there is one to get back.
    sheet.slots_used = {"1": 1}
    return sheet


@parts
def test_every_feature(trial, part):
    missed = []
    for key, feature in share("feature", Feature, part):
        job = trial.job(sheet_with(key, feature))
        hero = creature(job, HERO)
        assert key in [each.key for each in hero.numbers.features] or ":everyone." in key
        check_numbers(hero, feature)
        for option in options.options(hero) if feature.actions or feature.uses else ():
            # Its own, or a spell that it pays for.
            if option.key.partition("/")[0].rpartition("@")[2] == key:
                trial.use(job, HERO, option)
        missed += unused(trial, key, feature)
    assert missed == []


def sheet_using(key, magic, base):
    sheet = grown(calling="Cleric", level=1)
    sheet.slots_used = {"1": 1}
    item = treasure.made(key, magic, {}, base)
    item.in_use, item.attuned = True, magic.attunement
    if magic.kind == "scroll":
        spells = library.every("spell", Spell)
        fitting = (each for each in spells if treasure.scroll_key(each[1]) == key)
        if spell := next(fitting, None):
            treasure.inscribe(item, *spell, {})
    if magic.kind == "ammunition":
        inventory.add_goods(sheet, "longbow")
    if base == "longbow":
        inventory.add_goods(sheet, "arrows")
    return sheet, inventory.put(sheet, item)


def use_item(trial, key, magic, base):
    sheet, held = sheet_using(key, magic, base)
    job = trial.job(sheet)
    hero = creature(job, HERO)
    check_numbers(hero, magic)
    for option in (*options.options(hero, "item"), *options.options(hero, "weapon")):
        if option.item == held:
            trial.use(job, HERO, option)
    if magic.kind == "ammunition" and magic.consumed:
        order = {"option": "weapon:longbow", "targets": [PARTNER], "shot": held}
        assert held not in trial.play(job, "job.act", by=[HERO], **order).members[1].sheet.items


@parts
def test_every_item(trial, part):
    missed = []
    for key, magic in share("item", MagicItem, part):
        # Some riders need one kind of weapon.
        for base in magic.bases or [""]:
            use_item(trial, key, magic, base)
            if not unused(trial, key, magic):
                break
        missed += unused(trial, key, magic)
    assert missed == []


@pytest.mark.parametrize("kind", library.KINDS)
def test_every_reference_exists(kind):
    entries = dict(library.every(kind, Entry))
    assert entries
    needed = [(key, other) for key, each in entries.items() for other in each.references()]
    assert [pair for pair in needed if library.find(pair[1], Entry) is None] == []


@pytest.mark.parametrize(
    ("key", "extent"),
    [
        ("spell:fireball", tally.WHOLLY),
        ("spell:thunderwave", tally.NOTED),
        ("spell:detect-magic", tally.LEFT),
        ("item:wand-of-fireballs", tally.WHOLLY),
        ("item:hat-of-disguise", tally.LEFT),
        # It has a timer, and nothing more.
        ("item:potion-of-flying", tally.LEFT),
    ],
)
def test_an_entry_counts_as_resolved_only_if_the_app_applies_a_rule(key, extent):
    assert tally.extent(library.find(key, Entry)) == extent


def test_the_manual_says_how_much_is_resolved():
    def cells(text):
        rows = (line.strip("|").split("|") for line in text.splitlines() if line.startswith("|"))
        return [[cell.strip(" -:") for cell in row] for row in rows]

    manual = (Path(__file__).parents[3] / "docs" / "fights.md").read_text(encoding="utf-8")
    section = manual.partition("## What is resolved\n")[2].partition("\n## ")[0]
    assert cells(section) == cells(tally.table()), f"Put in this table:\n{tally.table()}"

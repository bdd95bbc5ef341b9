"""What is kept from tap to tap changes neither a screen nor the outcome of a move."""

import random
from contextlib import contextmanager, suppress
from unittest.mock import patch

import pytest

from games.engine.refusal import Refusal
from games.table.actions.script import Script
from games.table.commit import applying
from games.table.screens.dialogs import ALL_PANELS
from games.table.screens.page_request import PageRequest
from games.table.screens.renderer import ScreenRenderer
from guild.fifth_edition import library, numbers
from guild.fifth_edition.combat import forecast, options
from guild.fifth_edition.combat.creatures import Hero
from guild.fifth_edition.combat.option import of_spell
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.settled import settled
from guild.fifth_edition.srd import CLASSES, CONDITIONS
from guild.fifth_edition.vocabulary.entries import Spell
from guild.job.screens import inheritance
from tests.guild.fifth_edition.cast import character
from tests.guild.job.fighting import Fight, hero
from tests.guild.job.test_any_fight import MONSTERS, act, end_turn, heal, react, rule

FINDS = ("Flame Tongue longsword", "Ring of Protection", "Potion of Healing", "Plate armour")


class Nothing(dict):
    def __setitem__(self, key, value):
        pass

    def setdefault(self, key, value):
        return value


@contextmanager
def nothing_shared():
    with patch.object(numbers, "_SHARED", Nothing()), patch.object(inheritance, "_HELD", Nothing()):
        yield


def by_hand(chance, job):
    number = chance.choice([*job.members])
    who, sheet = {"character": number}, job.members[number].sheet
    item = chance.choice([*sheet.items])
    return chance.choice(
        (
            ("job.set_condition", who | {"condition": chance.choice([*CONDITIONS]), "on": True}),
            ("job.set_condition", who | {"condition": min(sheet.conditions, default="prone")}),
            ("job.damage", {"characters": [number], "amount": chance.choice((5, 40))}),
            ("job.stress", {"characters": [number], "amount": 12}),
            ("job.find", who | {"name": chance.choice(FINDS)}),
            ("job.override", who | {"key": chance.choice(("attack", "wis", "dex")), "value": 9}),
            ("job.set_burnout", who | {"die": chance.choice(("empty", "d8"))}),
            ("job.set_supply", who | {"item": "arrows", "die": chance.choice(("empty", "d8"))}),
            ("job.move_item", who | {"item": item, "to": chance.choice(("home", "carried"))}),
        )
    )


def played(seed, steps):
    """Yields the fight after each tap, which is the same for the same seed."""
    chance = random.Random(seed)
    with patch.object(applying, "chance", lambda sides: chance.randint(1, sides)):
        fight = Fight(*(character("Human", name, 9, name) for name in sorted(CLASSES)[seed::4]))
        for monster in chance.sample(MONSTERS, 2):
            fight.add(monster, 2)
        fight.start()
        for _ in range(steps):
            move = chance.choice((act, act, act, react, rule, end_turn, heal, by_hand, by_hand))
            with suppress(Refusal, IndexError):
                op, arguments = move(chance, fight.state)
                entry = Script.tap(fight, "Sam", op, **arguments)
                yield fight
                if chance.random() < 0.1:
                    Script.tap(fight, "Sam", "table.undo", entry=entry)
                    yield fight


def screens(fight, renderer, panels):
    snapshot = fight.snapshot
    keys = (*snapshot.table.keys.values(), snapshot.table.screen_key)
    requests = [PageRequest(key, "http://testserver", "/", panels=panels) for key in keys]
    online = frozenset(snapshot.table.keys)
    return [renderer.draw(snapshot, each, each.viewer(snapshot), online, {}) for each in requests]


@pytest.mark.parametrize("seed", range(4))
def test_every_screen_of_a_fight_is_as_if_drawn_afresh(db, seed):
    renderer = ScreenRenderer()
    for step, fight in enumerate(played(seed, 60)):
        panels = ALL_PANELS if step % 3 == 0 else frozenset()
        kept = screens(fight, renderer, panels)
        with nothing_shared():
            assert kept == screens(fight, ScreenRenderer(), panels)
    assert step > 30


@pytest.mark.parametrize("seed", range(4))
def test_moves_come_out_the_same_with_and_without_shared_numbers(db, seed):
    with nothing_shared():
        alone = [fight.state for fight in played(seed, 80)]
    renderer = ScreenRenderer()
    for fight, state in zip(played(seed, 80), alone, strict=True):
        assert fight.state == state
        screens(fight, renderer, frozenset())
        assert all(Numbers(each.sheet).shared for each in state.members.values())


def test_shared_numbers_serve_only_a_sheet_that_settles_to_theirs():
    sheet = hero("Wizard", 3, spells=["shield"])
    shared = Numbers(sheet.model_copy(update=settled(sheet)).copied()).share()
    sheet.hp, sheet.slots_used = 2, {"1": 1}
    assert Numbers(sheet).shared is shared
    assert [each.name for each in options.triggered(Hero("1", sheet), "attacked")] == ["Shield"]

    sheet.overrides["armour"] = 25
    assert Numbers(sheet).shared is None
    assert Numbers(sheet).armour_class == 25 != shared.armour_class


def test_a_forecast_that_is_said_not_to_heed_its_slot_is_the_same_from_every_slot():
    wizard, alike = Hero("1", hero("Wizard", 17)), 0
    for key, spell in library.every("spell", Spell):
        for option in of_spell(key, key, spell):
            if spell.level and not forecast.heeds_slot(wizard, option):
                usual = forecast.forecast(wizard, option, ())
                assert usual == forecast.forecast(wizard, option, (), 9), key
                alike += 1
    assert alike > 100


def test_a_page_starts_from_the_forecasts_of_the_live_screens(db):
    fight, live = next(played(0, 5)), ScreenRenderer()
    drawn = screens(fight, live, frozenset())
    with patch.object(forecast, "worth", wraps=forecast.worth) as worth:
        assert screens(fight, ScreenRenderer(), frozenset()) == drawn
        shared = worth.call_count
        with nothing_shared():
            screens(fight, ScreenRenderer(), frozenset())
    assert shared < worth.call_count / 10

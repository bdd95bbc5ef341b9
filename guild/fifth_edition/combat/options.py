"""Everything that a creature could do, from its weapons, spells, features, items and effects."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import cast

from guild.fifth_edition import attacks, equipment, library, pools, spellbook
from guild.fifth_edition.attacks import Attack
from guild.fifth_edition.combat.creatures import Creature, Hero
from guild.fifth_edition.combat.option import (
    Option,
    expanded,
    from_action,
    of_entry,
    of_spell,
    pool_for,
)
from guild.fifth_edition.combat.stored import Foe
from guild.fifth_edition.effects import Running, beast
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.pools import Pool
from guild.fifth_edition.srd import SKILLS
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import Action, Effect, Step, Time
from guild.fifth_edition.vocabulary.entries import Entry, Spell
from guild.fifth_edition.vocabulary.words import DamageType, subjects

UNLISTED = "spell:another"
# Given the start of an entry's options' keys and the entry, whether to make them.
Wanted = Callable[[str, Entry], bool]
# A spell scroll's save DC and attack bonus, by the spell's level.
_SCROLLS = (*[(13, 5)] * 3, *[(15, 7)] * 2, *[(17, 9)] * 2, *[(18, 10)] * 2, (19, 11))


@cache
def _unlisted() -> Spell:
    text = "For a spell that is not on your sheet. It spends the slot, and rolls burnout."
    return Spell(name="Another spell", level=1, school="evocation", text=text)


def best_casting(hero: Hero) -> Ability | None:
    known = (career.facts.casting_ability for career in hero.stored.careers)
    return max(filter(None, known), key=hero.numbers.modifiers.__getitem__, default=None)


@lru_cache(maxsize=512)
def _weapon(attack: Attack) -> Option:
    net = attack.dice is None
    action = Action.model_construct(
        attack="melee" if "melee" in attack.words else "ranged",
        to_hit=str(attack.bonus),
        range=attack.reach,
        damage={} if net else {cast(DamageType, attack.harm): attack.formula},
        table="A Large or smaller creature is restrained, until a DC 10 Strength check." * net,
    )
    time: Time = "bonus" if attack.way == "off-hand" else "action"
    entry = Entry.model_construct(name=attack.name)
    option = Option(f"weapon:{attack.key}", "weapon", attack.name, time, action, entry, "", action)
    return option._replace(words=attack.words, item=attack.item, attack=attack)


def _weapons(hero: Hero) -> Iterator[Option]:
    return map(_weapon, attacks.bare_attacks(hero.numbers))


@lru_cache(maxsize=128)
def _castings(known: spellbook.Repertoire, dcs: tuple[int, ...]) -> list[tuple[str, Option]]:
    """Each spell's options, and the feature that can pay for it. Few effects change these."""
    dc = {ability: {"dc": each} for ability, each in zip(known.abilities, dcs, strict=True)}
    return [
        (
            each.spends,
            option._replace(
                homebrew=known.homebrew,
                ability=each.ability,
                own=dc[each.ability],
                slotted=each.ready and each.spell.level > 0,
                ritual=each.ritual,
            ),
        )
        for each in known.castable
        for option in of_spell(
            f"{each.key}@{each.spends}" if each.spends else each.key, each.key, each.spell
        )
    ]


def _spells(hero: Hero, wanted: Wanted) -> Iterator[Option]:
    known = spellbook.repertoire(hero.stored, hero.numbers.modifiers)
    dcs = tuple(hero.numbers.casting_values(each)["dc"] for each in known.abilities)
    for spends, option in _castings(known, dcs):
        if wanted(option.entry_key, option.entry):
            pool = hero.pools.get(spends) if spends else None
            yield option._replace(pool=pool, slotted=False) if pool else option
    if wanted(UNLISTED, _unlisted()) and hero.spell_slots:
        option = next(of_spell(UNLISTED, UNLISTED, _unlisted()))
        yield option._replace(ability=best_casting(hero), slotted=True, ritual=True)


def _features(hero: Hero, wanted: Wanted) -> Iterator[Option]:
    spent_by_others = None
    for key, feature, level, ability, *_ in hero.numbers.features:
        if (feature.actions or (feature.uses and not feature.choice)) and wanted(key, feature):
            # A pool that only other features spend is no option itself.
            spent_by_others = spent_by_others or {
                action.spends for each in hero.numbers.features for action in each.feature.actions
            }
            if not feature.actions and key in spent_by_others:
                continue
            for option in of_entry("feature", key, key, feature, hero.pools):
                option = option._replace(
                    homebrew=hero.stored.homebrew, own={"level": level}, ability=ability
                )
                if option.action.from_level <= level:
                    yield from expanded(option, best_casting(hero))


def _reading(hero: Hero, key: str, spell: Spell) -> Action:
    dc, to_hit = _SCROLLS[spell.level]
    highest = max(map(hero.slot_level, hero.spell_slots), default=0)
    limit = ""
    if not any(career.facts.name in spell.classes for career in hero.stored.careers):
        limit = "It is not on this class’s list, so by the rules the scroll cannot be read."
    elif spell.level > highest:
        limit = f"It is lost unless a DC {10 + spell.level} check of the casting ability succeeds."
    return Action(spell=key, dc=str(dc), to_hit=str(to_hit), table=limit)


def _items(hero: Hero, wanted: Wanted) -> Iterator[Option]:
    for key, item, magic in equipment.working(hero.stored):
        if not (item.spell or wanted(f"item:{key}", magic)):
            continue
        in_use = hero.numbers.outfit.keys
        prefix, values, own = f"item:{key}", hero.values({}, None), equipment.magic_key(item)
        # A weapon, wand or staff is taken in hand as it is used.
        at_hand = magic.consumed or magic.kind in ("weapon", "wand", "rod", "staff")
        if not (at_hand or key in in_use) or (magic.kind == "ammunition" and not magic.actions):
            continue
        found = pools.by_key(pools.pools_of(own, magic, item.used, values))
        made = of_entry("item", prefix, own, magic, found)
        if spell := library.find(item.spell, Spell, item.homebrew):
            read = from_action("item", prefix, own, magic, _reading(hero, item.spell, spell))
            made = iter([read._replace(key=prefix, name="scroll")])
        for option in made:
            option = option._replace(homebrew=item.homebrew, item=key, consumes=magic.consumed)
            yield from expanded(option, best_casting(hero))


def _stat_block(creature: Creature, wanted: Wanted) -> Iterator[Option]:
    monster, stored = creature.monster, creature.stored
    if monster is None or not (monster.casting or wanted("action", monster)):
        return
    shaped = beast(stored.lasting)
    own = stored.monster if isinstance(stored, Foe) else ""
    key = stored.lasting[shaped[0]].beast if shaped else own
    homebrew = stored.lasting[shaped[0]].homebrew if shaped else stored.homebrew
    found = pools.by_key(pools.pools_of(key, monster, stored.used, creature.values({}, None)))
    casting = monster.casting
    fixed = {}
    if casting:
        fixed = {"dc": casting.dc, "to_hit": casting.to_hit or casting.dc - 8}
    own_actions = of_entry("monster", "action", key, monster, found)
    for option in own_actions if wanted("action", monster) else ():
        option = option._replace(homebrew=homebrew, own=fixed)
        yield from expanded(option, casting.ability if casting else None)
    for each in (*casting.at_will, *casting.daily, *casting.spells) if casting else ():
        if casting and (spell := library.find(each, Spell, homebrew)) and wanted(each, spell):
            daily = casting.daily.get(each)
            pool = Pool(spell.name, stored.used, each, daily, "dawn") if daily else None
            slotted = spell.level > 0 and not pool and each not in casting.at_will
            for option in of_spell(each, each, spell):
                yield option._replace(
                    homebrew=homebrew,
                    own=fixed,
                    ability=casting.ability,
                    pool=pool,
                    slotted=slotted,
                )


def _escape(running: Running) -> Action:
    """Breaking free is a check that ends the effect. The resolver knows it by its `contest`."""
    names = (SKILLS[key].name if key in SKILLS else key.upper() for key in running.effect.escape)
    return Action.model_construct(
        name=f"Escape: {running.lasting.name}",
        text=f"Try to break free, with the better of {' and '.join(names)}.",
        aim="self",
        contest=running.effect.escape,
        dc=running.step.dc,
        then=(Step.model_construct(needs="resisted", does="end"),),
    )


def _granted(creature: Creature) -> Iterator[Option]:
    for each in creature.running:
        effect: Effect = each.effect
        lasting, prefix = each.lasting, f"effect:{each.key}"
        actions = [each.entry.action[key] for key in effect.grants]
        for action in actions + ([_escape(each)] if effect.escape else []):
            option = from_action("effect", prefix, lasting.entry, each.entry, action)._replace(
                time=action.time or "action",
                homebrew=lasting.homebrew,
                own=lasting.values,
                granted_by=each,
            )
            if action.contest:
                option = option._replace(name=action.name)
            for inner in expanded(option, None):
                yield inner._replace(granted_by=None) if action.spell else inner


@cache
def _basic() -> tuple[Option, ...]:
    entries = library.in_file("feature", "everyone").items()
    return tuple(each for key, entry in entries for each in of_entry("basic", key, key, entry, {}))


def _made(creature: Creature, wanted: Wanted) -> Iterator[Option]:
    """Making one is slow beside a tap, so those of unwanted entries are never made."""
    if isinstance(creature, Hero):
        if creature.monster is None:
            yield from _spells(creature, wanted)
            yield from _items(creature, wanted)
        yield from _features(creature, wanted)
    yield from _stat_block(creature, wanted)


def options(creature: Creature, prefix: str = "") -> Iterator[Option]:
    """All of them, or at least those whose key starts with `prefix`, which is quicker."""

    def wanted(start: str, entry: Entry | None = None) -> bool:
        return start.startswith(prefix) or prefix.startswith(start)

    if isinstance(creature, Hero) and wanted("weapon") and creature.monster is None:
        yield from _weapons(creature)
    if not prefix.startswith(("weapon", "effect")):
        yield from _made(creature, wanted)
    if wanted("effect"):
        yield from _granted(creature)
    if wanted("feature:everyone"):
        yield from _basic()


def is_only_offered(option: Option) -> bool:
    """A reaction that changes no roll, such as Hellish Rebuke, can also be used unasked."""
    return bool(option.trigger) and (option.time != "reaction" or bool(option.price.changes))


def _set_off(creature: Creature, subject: str) -> list[Option]:
    def wanted(start: str, entry: Entry) -> bool:
        return subject in entry.triggers or entry.casts_spells

    found = (*_made(creature, wanted), *_granted(creature))
    return [each for each in found if subject in subjects(each.trigger)]


def _may_set_off(creature: Creature, subject: str) -> bool:
    """Most moments set off nothing, which shared numbers remember from tap to tap."""
    shared = creature.numbers.shared if isinstance(creature, Hero) else None
    if shared and subject not in shared.triggers:
        shared.triggers[subject] = bool(_set_off(Hero("", shared.sheet), subject))
    return shared is None or shared.triggers[subject]


def triggered(creature: Creature, subject: str) -> list[Option]:
    """Those that such a moment could set off."""
    known = creature.triggered
    if subject not in known:
        known[subject] = _set_off(creature, subject) if _may_set_off(creature, subject) else []
    return known[subject]


def named(creature: Creature, key: str) -> Option | None:
    """An entry's key alone names its first way."""
    found = [each for each in options(creature, key) if f"{each.key}/".startswith(f"{key}/")]
    return next((each for each in found if each.key == key), found[0] if found else None)


def in_sequence(creature: Creature, option: Option, key: str) -> Option | None:
    """One of the attacks of a Multiattack or a Flurry of Blows."""
    if key in option.entry.action:
        action = option.entry.action[key]
        inner = from_action(option.kind, "", option.entry_key, option.entry, action)
        stored, values = creature.stored, creature.values({}, None)
        own = pools.by_key(pools.pools_of(option.entry_key, option.entry, stored.used, values))
        pool = pool_for(own, option.entry_key, action) if option.kind == "monster" else None
        return option._replace(name=inner.name, action=action, words=inner.words, pool=pool)
    if not isinstance(creature, Hero):
        return None
    melee = [each for each in _weapons(creature) if each.action.attack == "melee"]
    melee = [each for each in melee if each.time == "action"]
    if key == attacks.UNARMED:
        return melee[-1]._replace(words=melee[-1].words | option.words)
    wielded = creature.numbers.outfit.weapons
    return max(melee, key=lambda each: (each.item in wielded, _mean(each.action)))


def _mean(action: Action) -> float:
    return sum(formulas.amount(each, {}).mean for each in action.damage.values())

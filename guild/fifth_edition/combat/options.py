"""Everything that a creature could do, from its weapons, spells, features, items and effects."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Literal, NamedTuple, cast

from guild.fifth_edition import attacks, equipment, library, pools, spellbook
from guild.fifth_edition.attacks import Attack
from guild.fifth_edition.combat.creatures import Creature, Hero
from guild.fifth_edition.combat.stored import Foe
from guild.fifth_edition.effects import Running, beast
from guild.fifth_edition.modifiers import NO_VALUES, NO_WORDS
from guild.fifth_edition.origins import Ability
from guild.fifth_edition.pools import Pool
from guild.fifth_edition.srd import SKILLS
from guild.fifth_edition.vocabulary import formulas
from guild.fifth_edition.vocabulary.actions import Action, Effect, Step, Time
from guild.fifth_edition.vocabulary.entries import Entry, MagicItem, Monster, Spell
from guild.fifth_edition.vocabulary.formulas import Values
from guild.fifth_edition.vocabulary.words import DamageType

Kind = Literal["weapon", "spell", "feature", "item", "monster", "effect", "basic"]
UNLISTED = "spell:another"
# A spell scroll's save DC and attack bonus, by the spell's level.
_SCROLLS = (*[(13, 5)] * 3, *[(15, 7)] * 2, *[(17, 9)] * 2, *[(18, 10)] * 2, (19, 11))


class Option(NamedTuple):
    key: str
    kind: Kind
    name: str
    time: Time
    # What happens, and the entry that says so.
    action: Action
    entry: Entry
    entry_key: str
    # The action that says what it costs. It differs where an item or a feature casts a spell.
    price: Action
    homebrew: Mapping[str, str] = library.NONE
    own: Values = NO_VALUES
    ability: Ability | None = None
    words: frozenset[str] = NO_WORDS
    pool: Pool | None = None
    # A spell that is cast with a slot; that may be cast as a ritual; or both.
    slotted: bool = False
    ritual: bool = False
    # The key of the item that it uses, and whether one is gone afterwards.
    item: str = ""
    consumes: bool = False
    attack: Attack | None = None
    # The effect that grants it.
    granted_by: Running | None = None

    @property
    def spell(self) -> Spell | None:
        """The spell that using it casts."""
        return self.entry if isinstance(self.entry, Spell) and not self.granted_by else None

    @property
    def text(self) -> str:
        return self.action.text or ("" if isinstance(self.entry, Monster) else self.entry.text)


@cache
def _plain() -> Action:
    return Action(aim="self")


@cache
def _unlisted() -> Spell:
    text = "For a spell that is not on your sheet. It spends the slot, and rolls burnout."
    return Spell(name="Another spell", level=1, school="evocation", text=text)


def _actions(entry: Entry) -> tuple[Action, ...]:
    """One that the app cannot resolve can still be used, if there is anything to spend."""
    own = tuple(action for action in entry.actions if not action.granted)
    spent = isinstance(entry, Spell) or (isinstance(entry, MagicItem) and entry.consumed)
    return own or ((_plain(),) if spent or (entry.uses and not entry.modifiers) else ())


def words_of(entry: Entry, key: str, action: Action) -> frozenset[str]:
    words = set(action.words.split())
    if isinstance(entry, Spell):
        words |= {"magic", "magical", entry.school, key.partition(":")[2]}
        words |= {"spell", *["cantrip"] * (entry.level == 0)} if "weapon" not in words else set()
    elif isinstance(entry, MagicItem) or not words.isdisjoint({"spell", "magic"}):
        words |= {"magic", "magical"}
    if isinstance(entry, Monster) and action.attack and "spell" not in words:
        words.add("weapon")
    return frozenset(words)


def _option(kind: Kind, prefix: str, key: str, entry: Entry, action: Action) -> Option:
    name = action.name or entry.name
    if action.name and isinstance(entry, Spell | MagicItem) and action.name != entry.name:
        name = f"{entry.name}: {action.name}"
    time = action.time or (entry.time if isinstance(entry, Spell) else "action")
    whole = f"{prefix}/{action.key}" if action.key else prefix
    words = words_of(entry, key, action)
    return Option(whole, kind, name, time, action, entry, key, action, words=words)


def _of_spell(prefix: str, key: str, spell: Spell) -> Iterator[Option]:
    for action in _actions(spell):
        yield _option("spell", prefix, key, spell, action)


def _expanded(option: Option, casting: Ability | None) -> Iterator[Option]:
    """An action that casts a spell stands for each way of casting it."""
    price = option.action
    spell = library.find(price.spell, Spell, option.homebrew) if price.spell else None
    if spell is None:
        yield option
        return
    fixed = {"dc": price.dc, "to_hit": price.to_hit}
    own = {name: int(value) for name, value in fixed.items() if value.isdecimal()}
    for inner in _of_spell(option.key, price.spell, spell):
        yield option._replace(
            key=inner.key,
            name=inner.name if option.name == spell.name else f"{inner.name} ({option.name})",
            time=price.time or inner.time,
            action=inner.action,
            entry=spell,
            entry_key=price.spell,
            own={**option.own, **own},
            ability=option.ability or casting,
            words=inner.words,
        )


def _pool(found: Mapping[str, Pool], key: str, action: Action) -> Pool | None:
    if action.uses:
        return found.get(f"{key}/{action.key}")
    if action.spends:
        return found.get(action.spends if ":" in action.spends else f"{key}/{action.spends}")
    return found.get(key)


def _of_entry(
    kind: Kind, prefix: str, key: str, entry: Entry, found: Mapping[str, Pool]
) -> Iterator[Option]:
    for action in _actions(entry):
        pool = _pool(found, key, action)
        # With no uses at this level, or without the feature whose uses it spends, it is not had.
        if pool.most if pool else not action.spends:
            yield _option(kind, prefix, key, entry, action)._replace(pool=pool)


def best_casting(hero: Hero) -> Ability | None:
    known = (career.facts.casting_ability for career in hero.stored.careers)
    return max(filter(None, known), key=hero.numbers.modifiers.__getitem__, default=None)


def _weapons(hero: Hero) -> Iterator[Option]:
    for attack in attacks.bare_attacks(hero.numbers):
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
        option = Option(
            f"weapon:{attack.key}", "weapon", attack.name, time, action, entry, "", action
        )
        yield option._replace(words=attack.words, item=attack.item, attack=attack)


def _spells(hero: Hero) -> Iterator[Option]:
    for each in spellbook.castable(hero.stored, hero.numbers.features, hero.numbers.modifiers):
        pool = hero.pools.get(each.spends)
        prefix = f"{each.key}@{each.spends}" if each.spends else each.key
        for option in _of_spell(prefix, each.key, each.spell):
            yield option._replace(
                homebrew=hero.stored.homebrew,
                ability=each.ability,
                own={"dc": hero.numbers.casting_values(each.ability)["dc"]},
                pool=pool,
                slotted=each.ready and not pool and each.spell.level > 0,
                ritual=each.ritual,
            )
    if hero.spell_slots:
        option = next(_of_spell(UNLISTED, UNLISTED, _unlisted()))
        yield option._replace(ability=best_casting(hero), slotted=True, ritual=True)


def _features(hero: Hero) -> Iterator[Option]:
    spent_by_others = None
    for key, feature, level, ability, *_ in hero.numbers.features:
        if feature.actions or (feature.uses and not feature.choice):
            # A pool that only other features spend is no option itself.
            spent_by_others = spent_by_others or {
                action.spends for each in hero.numbers.features for action in each.feature.actions
            }
            if not feature.actions and key in spent_by_others:
                continue
            for option in _of_entry("feature", key, key, feature, hero.pools):
                option = option._replace(
                    homebrew=hero.stored.homebrew, own={"level": level}, ability=ability
                )
                yield from _expanded(option, best_casting(hero))


def _items(hero: Hero) -> Iterator[Option]:
    in_use = hero.numbers.outfit.keys
    for key, item, magic in equipment.working(hero.stored):
        prefix, values, own = f"item:{key}", hero.values({}, None), equipment.magic_key(item)
        # A weapon, wand or staff is taken in hand as it is used.
        at_hand = magic.consumed or magic.kind in ("weapon", "wand", "rod", "staff")
        if not (at_hand or key in in_use) or (magic.kind == "ammunition" and not magic.actions):
            continue
        found = pools.by_key(pools.pools_of(own, magic, item.used, values))
        made = _of_entry("item", prefix, own, magic, found)
        if spell := library.find(item.spell, Spell, item.homebrew):
            dc, to_hit = _SCROLLS[spell.level]
            read = Action(name=spell.name, spell=item.spell, dc=str(dc), to_hit=str(to_hit))
            made = iter([_option("item", prefix, own, magic, read)._replace(key=prefix)])
        for option in made:
            option = option._replace(homebrew=item.homebrew, item=key, consumes=magic.consumed)
            yield from _expanded(option, best_casting(hero))


def _stat_block(creature: Creature) -> Iterator[Option]:
    monster, stored = creature.monster, creature.stored
    if monster is None:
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
    for option in _of_entry("monster", "action", key, monster, found):
        option = option._replace(homebrew=homebrew, own=fixed)
        yield from _expanded(option, casting.ability if casting else None)
    for each in (*casting.at_will, *casting.daily, *casting.spells) if casting else ():
        if casting and (spell := library.find(each, Spell, homebrew)):
            daily = casting.daily.get(each)
            pool = Pool(spell.name, stored.used, each, daily, "dawn") if daily else None
            slotted = spell.level > 0 and not pool and each not in casting.at_will
            for option in _of_spell(each, each, spell):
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
            option = _option("effect", prefix, lasting.entry, each.entry, action)._replace(
                time=action.time or "action",
                homebrew=lasting.homebrew,
                own=lasting.values,
                granted_by=each,
            )
            if action.contest:
                option = option._replace(name=action.name)
            for inner in _expanded(option, None):
                yield inner._replace(granted_by=None) if action.spell else inner


def _basic(creature: Creature) -> Iterator[Option]:
    for key, entry in library.in_file("feature", "everyone").items():
        yield from _of_entry("basic", key, key, entry, {})


def options(creature: Creature, prefix: str = "") -> Iterator[Option]:
    """All of them, or at least those whose key starts with `prefix`, which is quicker."""
    kind = prefix.partition(":")[0].partition("/")[0]
    if isinstance(creature, Hero):
        own_shape = creature.monster is None
        for wanted, make in (("weapon", _weapons), ("spell", _spells), ("item", _items)):
            if own_shape and kind in ("", wanted):
                yield from make(creature)
        if kind in ("", "feature"):
            yield from _features(creature)
    if kind in ("", "action", "spell"):
        yield from _stat_block(creature)
    if kind in ("", "effect"):
        yield from _granted(creature)
    if kind in ("", "feature"):
        yield from _basic(creature)


def is_only_offered(option: Option) -> bool:
    """A reaction that changes no roll, such as Hellish Rebuke, can also be used unasked."""
    triggered = option.price.trigger or option.action.trigger
    return bool(triggered) and (option.time != "reaction" or bool(option.price.changes))


def triggered(creature: Creature) -> list[Option]:
    """Those that something sets off. It is asked often, so it is kept until a refresh."""
    if "triggered" not in vars(creature):
        kinds = ("spell", "item", "feature", "action", "effect")
        found = (each for kind in kinds for each in options(creature, kind))
        unique = {each.key: each for each in found if each.price.trigger or each.action.trigger}
        vars(creature)["triggered"] = list(unique.values())
    found_before: list[Option] = vars(creature)["triggered"]
    return found_before


def named(creature: Creature, key: str) -> Option | None:
    """An entry's key alone names its first way."""
    found = [each for each in options(creature, key) if f"{each.key}/".startswith(f"{key}/")]
    return next((each for each in found if each.key == key), found[0] if found else None)


def in_sequence(creature: Creature, option: Option, key: str) -> Option | None:
    """One of the attacks of a Multiattack or a Flurry of Blows."""
    if key in option.entry.action:
        action = option.entry.action[key]
        inner = _option(option.kind, "", option.entry_key, option.entry, action)
        stored, values = creature.stored, creature.values({}, None)
        own = pools.by_key(pools.pools_of(option.entry_key, option.entry, stored.used, values))
        pool = _pool(own, option.entry_key, action) if option.kind == "monster" else None
        return option._replace(name=inner.name, action=action, words=inner.words, pool=pool)
    if not isinstance(creature, Hero):
        return None
    melee = [each for each in _weapons(creature) if each.action.attack == "melee"]
    melee = [each for each in melee if each.time == "action"]
    if key == attacks.UNARMED:
        return melee[-1]
    wielded = creature.numbers.outfit.weapons
    return max(melee, key=lambda each: (each.item in wielded, _mean(each.action)))


def _mean(action: Action) -> float:
    return sum(formulas.amount(each, {}).mean for each in action.damage.values())

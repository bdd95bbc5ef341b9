"""What an option would do, before it is used: its user's own numbers, and a rough worth."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from typing import NamedTuple, NoReturn

from games.engine.dice import Dice
from guild.fifth_edition import checks, equipment, summaries
from guild.fifth_edition.combat import (
    metamagic,
    options,
    paying,
    reactions,
    resolver,
    saves,
    strikes,
)
from guild.fifth_edition.combat.creatures import Creature, Enemy, Hero
from guild.fifth_edition.combat.kept_dice import KeptDice
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.combat.scene import Scene, Use
from guild.fifth_edition.combat.stored import Foe
from guild.fifth_edition.modifiers import Applied, Found
from guild.fifth_edition.srd import ABILITIES, HARM_TABLES
from guild.fifth_edition.vocabulary.actions import Step
from guild.fifth_edition.vocabulary.formulas import Amount
from guild.fifth_edition.vocabulary.words import fits

# Options are ranked against a typical foe: this armour class, and this chance of failing a save.
_TYPICAL_AC = 13
_FAILS = 0.55
# How many an area is taken to catch; and what a condition is worth, in damage.
_CAUGHT = 2
_HAMPERING = 5
_SCALES = (("halve", "halved"), ("maximise", "maximised"))


class Forecast(NamedTuple):
    summary: str
    # Why its attack has advantage or disadvantage, whoever the target is.
    leaning: str
    most_targets: int


class Worth(NamedTuple):
    """Expected values, which rank options and are never shown."""

    harm: float
    healing: float


class _Anybody(Enemy):
    """A target of no type or size, so that no rule about some targets is counted."""

    @cached_property
    def kind_words(self) -> frozenset[str]:
        return frozenset()


def _never(sides: int) -> NoReturn:
    raise AssertionError("A forecast rolls no dice.")


_ANYBODY = _Anybody("", Foe(name="", hp=1, max_hp=1, initiative=0, keeper=0))
_SCENE = Scene({}, KeptDice(Dice(_never), {}, knows_all=False), HARM_TABLES, 0, 0, (), resolver.run)


def _formula(amount: Amount) -> str:
    return str(amount).replace("−", "-")


def _plus(amount: Amount, found: Iterable[Applied]) -> Amount:
    for each in found:
        amount = amount.joined(each.add)
    return amount


def _damage(use: Use, step: Step, found: Found) -> dict[str, Amount]:
    parts: dict[str, Amount] = {kind: use.amount(each) for kind, each in step.damage.items()}
    for each in found:
        if each.add != Amount():
            kind = each.modifier.type or next(iter(step.damage))
            parts[kind] = parts.get(kind, Amount()).joined(each.add)
    return {
        kind: each if each.dice else Amount((), max(0, each.plus)) for kind, each in parts.items()
    }


class _Worked(NamedTuple):
    step: Step
    # Those of its formulas that its user's modifiers are written into.
    changes: dict[str, object]
    words: Set[str]
    # "halved by Ray of Enfeeblement".
    scaled: list[str]
    leaning: str
    harm: float
    healing: float


def _hampers(step: Step) -> bool:
    return bool(step.conditions or (step.effect and (step.effect.conditions or step.save)))


def _worked(use: Use, step: Step) -> _Worked:
    changes: dict[str, object] = {}
    scaled: list[str] = []
    slot = use.values.get("slot", 0)
    area = ["area"] * (use.option.action.targets == "0")
    words, why = {*use.option.words, *area, *saves.words_of_step(step)}, ""
    chance, damage, healing = _FAILS if step.rolls else 1.0, 0.0, 0.0
    if step.attack:
        aimed = strikes.aim(_SCENE, use, step, _ANYBODY)
        bonus, lean = _plus(Amount((), use.number(step.to_hit)), aimed.own), aimed.leaning
        words, why, changes["to_hit"] = aimed.words | {lean.edge}, lean.why, _formula(bonus)
        chance = checks.percent(round(bonus.mean), _TYPICAL_AC, lean.edge) / 100
    # An amount that follows from damage already dealt stays in words.
    if step.damage and not any("dealt" in each for each in step.damage.values()):
        seen = {*words, *_SCENE.words_of(use.by)}
        found = use.by.rules.about("damage", seen, item=use.option.item, slot=slot)
        parts = _damage(use, step, found)
        scaled = [f"{told} by {name}" for does, told in _SCALES for name in found.doing(does)]
        changes["damage"] = {kind: _formula(each) for kind, each in parts.items()}
        damage = sum(each.mean for each in parts.values())
    if step.heal and "dealt" not in step.heal:
        found = use.by.rules.about("healing", use.option.words, slot=slot)
        healed = _plus(use.amount(step.heal), found)
        changes["heal"], healing = _formula(healed), healed.mean
    harm = damage * (chance + (1 - chance) / 2 * step.half) + _HAMPERING * chance * _hampers(step)
    return _Worked(step, changes, words, scaled, why, harm * (step.on == "target"), healing)


def _is_sheathed_magic(by: Creature, option: Option) -> bool:
    if not isinstance(by, Hero) or option.attack is None or option.item not in by.stored.items:
        return False
    return bool(by.stored.items[option.item].magic) and option.item not in by.numbers.outfit.weapons


def _in_hand(by: Creature, option: Option) -> Creature:
    """A magic weapon's modifiers apply once it is drawn, which using it does."""
    if not (isinstance(by, Hero) and option.attack and _is_sheathed_magic(by, option)):
        return by
    items = {key: item.model_copy() for key, item in by.stored.items.items()}
    sheet = by.stored.model_copy(update={"items": items})
    equipment.wield(sheet, option.item, second=option.attack.way == "off-hand")
    return Hero(by.key, sheet)


def parts_of(by: Creature, option: Option) -> Iterator[Option]:
    """The attacks of a Multiattack, or else the option itself."""
    inner = (options.in_sequence(by, option, key) for key in option.action.sequence)
    yield from filter(None, inner) if option.action.sequence else [option]


def _joined(whole: str, most: int, parts: Sequence[tuple[str, Forecast]]) -> Forecast:
    each = dict.fromkeys(f"{name}: {part.summary}." for name, part in parts if part.summary)
    leaning = next((part.leaning for _, part in parts if part.leaning), "")
    return Forecast(" ".join((f"{whole}.", *each)), leaning, most)


def _added(by: Creature, worked: _Worked, item: str, riders: Sequence[Option]) -> Iterator[str]:
    """What happens unasked on a hit, whoever the target is."""
    for rider in riders if worked.step.attack else ():
        words = {"attack", "hit", *worked.words, *by.rules.words, *_SCENE.words_of(by)}
        words |= {"this"} if item and rider.item == item else set()
        if fits(rider.trigger, words) and fits(rider.price.automatic, words):
            shown = rider.action.model_copy(update={"changes": rider.price.changes})
            does = summaries.summary(shown, paying.values(by, rider), rider.homebrew)
            once = ", once a turn" * bool(rider.pool and rider.pool.recharge == "turn")
            yield from [f"{reactions.title(rider)}: {does}{once}"] * bool(does)


def grounds(by: Creature, riders: Sequence[Option]) -> dict[str, tuple[object, ...]]:
    """All that a forecast reads of the creature, for each `kind_of` option.

    So Bless leaves the forecasts of all but attacks standing, and Mage Armor leaves every one.
    """
    rules, twin = by.rules, metamagic.waiting(by, "twin")
    prices = [(key, pool.left) for key, pool in by.pools.items()] if twin else None
    plain = (by.values({}, None), by.monster and by.bloodied, twin and twin.lasting, prices)
    amount = (*plain, rules.words, _SCENE.words_of(by), rules.on("damage"), rules.on("healing"))
    hardships = [by.hardships("attack", ability) for ability in ("", *ABILITIES)]
    attack = (*amount, rules.on("attack"), hardships, by.hidden, by.kind_words, riders)
    return {"plain": plain, "amount": amount, "attack": attack}


def kind_of(by: Creature, option: Option) -> str | None:
    """A key of `grounds`; or None if its forecast could follow from anything."""
    steps = option.action.steps
    if option.action.sequence or _is_sheathed_magic(by, option):
        return None
    if any(step.attack for step in steps):
        return "attack"
    return "amount" if any(step.damage or step.heal for step in steps) else "plain"


def heeds_slot(by: Creature, option: Option) -> bool:
    """False only if its forecast is the same from a slot of any level."""
    if kind_of(by, option) != "plain" or metamagic.waiting(by, "twin"):
        return True
    written = (
        each.model_dump_json(exclude_defaults=True) for each in (option.action, option.price)
    )
    return any("slot" in each for each in written)


def _use(by: Creature, option: Option, slot: int = 0, points: int = 1) -> Use:
    by = _in_hand(by, option)
    return Use("", by, option, paying.values(by, option, slot, points))


def worth(by: Creature, option: Option) -> Worth:
    """Apart from `forecast`, since every option is ranked and few are worded."""
    action = option.action
    if action.sequence:
        by = _in_hand(by, option)
        return Worth(sum(worth(by, each).harm for each in parts_of(by, option)), 0)
    telling = [each for each in action.steps if each.damage or each.heal or _hampers(each)]
    if not telling:
        return Worth(0, 0)
    use = _use(by, option)
    steps, most = [_worked(use, step) for step in telling], resolver.most_targets(use)
    reach = most if action.repeats else min(most or _CAUGHT, _CAUGHT)
    harm = sum(each.harm for each in steps) * reach * (action.aim == "foe")
    return Worth(harm, sum(each.healing for each in steps))


def forecast(
    by: Creature, option: Option, riders: Sequence[Option], slot: int = 0, points: int = 1
) -> Forecast:
    """`riders` are the creature's options that can be set off automatically."""
    use, action = _use(by, option, slot, points), option.action
    by, most = use.by, resolver.most_targets(use)
    if action.sequence:
        parts = [(each.name, forecast(by, each, riders, slot)) for each in parts_of(by, option)]
        return _joined(summaries.summary(action, use.values, option.homebrew), most, parts)
    first, *later = steps = [_worked(use, step) for step in action.steps]
    then = tuple(each.step.model_copy(update=each.changes) for each in later)
    figured = {**first.changes, "then": then, "changes": option.price.changes}
    summary = summaries.summary(action.model_copy(update=figured), use.values, option.homebrew)
    return Forecast(
        "; ".join((summary, *first.scaled, *_added(by, first, option.item, riders))),
        next((each.leaning for each in steps if each.leaning), ""),
        most,
    )

"""The labelled figures at the top of an entry, for each kind."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from games.engine.text import count, listing, signed
from guild.fifth_edition import library, phrases
from guild.fifth_edition.catalogue import GOODS, Good
from guild.fifth_edition.phrases import capitalised, figure
from guild.fifth_edition.srd import ABILITIES
from guild.fifth_edition.summaries import name_of, plain_values
from guild.fifth_edition.treasure import worth_of
from guild.fifth_edition.vocabulary import durations
from guild.fifth_edition.vocabulary.entries import (
    Casting,
    Entry,
    Feature,
    MagicItem,
    Monster,
    Rule,
    Spell,
)
from guild.reference.rules.captions import GOOD, challenge
from guild.reference.screens import parts


class Fact(NamedTuple):
    label: str
    text: str = ""
    # Other entries, each as its key and its name.
    links: tuple[tuple[str, str], ...] = ()


def _linked(label: str, keys: Iterable[str], homebrew: Mapping[str, str]) -> Fact:
    return Fact(label, links=tuple((key, name_of(key, homebrew)) for key in keys))


def _goods(label: str, keys: Iterable[str]) -> Fact:
    return Fact(label, links=tuple((f"{GOOD}:{key}", GOODS[key].name) for key in keys))


def _bonuses(bonuses: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{phrases.word(key)} {signed(bonus)}" for key, bonus in bonuses)


def _spell(spell: Spell) -> Iterator[Fact]:
    time = "" if spell.time == "long" and spell.takes else parts.TIMES[spell.time]
    yield Fact("Casting time", capitalised(", ".join(filter(None, (time, spell.takes)))))
    yield Fact("Range", spell.range)
    material = f" ({spell.material})" if spell.material else ""
    yield Fact("Components", spell.components + material)
    lasts = durations.said(spell.lasts)
    yield Fact("Lasts", f"Concentration, {lasts}" if spell.concentration else capitalised(lasts))
    longer = (f"{durations.said(each)} from level {at}" for at, each in spell.longer.items())
    unheld = [f"no concentration from level {spell.unheld_from}"] if spell.unheld_from else []
    yield Fact("Higher slots", capitalised(", ".join((*longer, *unheld))))
    yield Fact("Classes", ", ".join(spell.classes))


def _casting(casting: Casting, homebrew: Mapping[str, str]) -> Iterator[Fact]:
    to_hit = "" if casting.to_hit is None else f", {signed(casting.to_hit)} to hit"
    yield Fact("Spellcasting", f"{ABILITIES[casting.ability]}, DC {casting.dc}{to_hit}")
    yield _linked("At will", casting.at_will, homebrew)
    for times in sorted(set(casting.daily.values()), reverse=True):
        keys = (key for key, each in casting.daily.items() if each == times)
        yield _linked(f"{times} a day each", keys, homebrew)
    known = {key: library.find(key, Spell, homebrew) for key in casting.spells}
    for level, slots in enumerate((0, *casting.slots, *[0] * (9 - len(casting.slots)))):
        keys = (key for key, spell in known.items() if spell and spell.level == level)
        fact = _linked(f"Level {level}" if level else "Cantrips", keys, homebrew)
        yield fact._replace(text=f"{count(slots, 'slot')}{':' * bool(fact.links)}" if slots else "")


def _monster(monster: Monster, homebrew: Mapping[str, str]) -> Iterator[Fact]:
    yield Fact("Armour class", f"{monster.ac}{f' ({monster.armour})' if monster.armour else ''}")
    dice = f" ({figure(monster.hit_dice, {})})" if monster.hit_dice else ""
    yield Fact("Hit points", f"{monster.hp}{dice}")
    yield Fact("Speed", monster.speed)
    yield Fact("Saves", _bonuses(monster.saves.items()))
    yield Fact("Skills", _bonuses(monster.skills.items()))
    yield Fact("Vulnerable to", ", ".join(monster.vulnerable))
    yield Fact("Resistant to", ", ".join(monster.resistant))
    yield Fact("Immune to", ", ".join(monster.immune))
    yield Fact("Senses", monster.senses)
    yield Fact("Languages", monster.languages)
    yield Fact("Alignment", monster.alignment)
    yield Fact("Challenge", f"{challenge(monster.cr)} (proficiency {signed(monster.proficiency)})")
    if monster.casting:
        yield from _casting(monster.casting, homebrew)


def _feature(feature: Feature, homebrew: Mapping[str, str]) -> Iterator[Fact]:
    yield _linked("Needs", feature.requires, homebrew)
    yield Fact("Skills", listing(map(phrases.word, feature.skills)))
    for level, keys in feature.spells.items():
        yield _linked(f"From level {level}", keys, homebrew)
    yield _linked("Adds to the spell list", feature.listed, homebrew)


def _item(item: MagicItem, homebrew: Mapping[str, str]) -> Iterator[Fact]:
    by = f", by {item.attuned_by}" if item.attuned_by else ""
    yield Fact("Attunement", f"Needed{by}" if item.attunement else "")
    yield Fact("Bonus", signed(item.bonus) if item.bonus else "")
    yield Fact("Worth", f"{worth_of(item):,} gp")
    yield Fact("Inventory slots", "" if item.bases else f"{item.slots:g}")
    yield _goods("Can be", item.bases)
    yield Fact("Used up", "One with each use" if item.consumed else "")
    yield _linked("A sort of", filter(None, [item.sort_of]), homebrew)


def of_entry(entry: Entry, homebrew: Mapping[str, str]) -> tuple[Fact, ...]:
    facts: list[Fact] = []
    match entry:
        case Spell():
            facts += _spell(entry)
        case Monster():
            facts += _monster(entry, homebrew)
        case Feature():
            facts += _feature(entry, homebrew)
        case MagicItem():
            facts += _item(entry, homebrew)
        case Rule():
            facts.append(_linked("Also", (f"condition:{each}" for each in entry.includes), {}))
    values = plain_values(entry)
    if isinstance(entry, MagicItem) and entry.uses and entry.regains:
        back = f"{figure(entry.regains, values)} come back {parts.RECHARGES[entry.recharge]}"
        facts.append(Fact("Charges", f"{figure(entry.uses, values)}; {back}"))
    elif entry.uses:
        facts.append(Fact("Uses", capitalised(parts.uses(entry.uses, entry.recharge, values))))
    return tuple(fact for fact in facts if fact.text or fact.links)


def _good(good: Good) -> Iterator[Fact]:
    yield Fact("Price", "" if good.gold is None else f"{good.gold:,g} gp")
    bundle = f" for {good.bundle}" if good.bundle > 1 else ""
    yield Fact("Inventory slots", "" if good.contents else f"{good.slots:g}{bundle}")
    if weapon := good.weapon:
        reach = "ranged" if weapon.ranged else "melee"
        yield Fact("Kind", f"{weapon.training.capitalize()} weapon, {reach}")
        if weapon.dice:
            yield Fact("Damage", f"{weapon.dice[0]}d{weapon.dice[1]} {weapon.harm}")
        properties = {
            "finesse": weapon.finesse,
            "light weapon": weapon.light,
            "heavy weapon": weapon.heavy,
            "reach weapon": weapon.reach,
            "thrown weapon": weapon.thrown,
            "two-handed": weapon.two_handed,
            f"versatile (d{weapon.versatile})": weapon.versatile,
            "ammunition": weapon.fires,
        }
        yield Fact("Properties", ", ".join(name for name, has in properties.items() if has))
        yield Fact("Range", weapon.range and f"{weapon.range} ft")
    if armour := good.armour:
        dexterity = {"light": " + Dexterity", "medium": " + Dexterity, at most +2"}
        base = signed(armour.protection) if armour.weight == "shield" else armour.protection
        yield Fact("Armour class", f"{base}{dexterity.get(armour.weight, '')}")
        yield Fact("Kind", "" if armour.weight == "shield" else f"{armour.weight.title()} armour")
        yield Fact("Stealth", "Disadvantage" if armour.noisy else "")
        yield Fact("Needs", f"Strength {armour.strength}" if armour.strength else "")
    holds = (
        (f"{GOOD}:{key}", GOODS[key].name + (f" ×{number}" if number > 1 else ""))
        for key, number in good.contents.items()
    )
    yield Fact("Holds", links=tuple(holds))


def of_good(good: Good) -> tuple[Fact, ...]:
    return tuple(fact for fact in _good(good) if fact.text or fact.links)

"""Every list that a player picks from, and the one edit that changes any of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from games.engine.refusal import Refusal
from games.engine.text import listing
from guild.fifth_edition import features, library, spellbook
from guild.fifth_edition.build import OPEN, OPEN_CANTRIP, Picks, build_of
from guild.fifth_edition.casting import Caster
from guild.fifth_edition.features import Traced, at_level
from guild.fifth_edition.health import settle
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.spellbook import Repertoire
from guild.fifth_edition.srd import SKILLS
from guild.fifth_edition.vocabulary.entries import Entry, Feature, Spell

# The most that one list holds, which only a spellbook's copied spells could reach.
MOST_PICKS = 250
Kind = Literal[
    "cantrips", "known", "book", "copied", "prepared", "options", "skills", "expertise", "spells"
]
_TITLES: dict[Kind, str] = {
    "cantrips": "cantrips",
    "known": "spells known",
    "book": "spellbook",
    "copied": "spells copied in",
    "prepared": "spells prepared",
}


class Selection(NamedTuple):
    # The key of the feature that asks; or a kind and a career, as in "prepared-0".
    key: str
    kind: Kind
    title: str
    picks: Picks
    most: int
    # The player has made it. Otherwise its picks are suggestions.
    chosen: bool
    career: int = 0
    asker: Traced | None = None


def _of_classes(sheet: Sheet, spells: Repertoire) -> Iterator[Selection]:
    for at, own in enumerate(spells.classes):
        caster, book = own.caster, own.caster.tradition.book
        lists: list[tuple[Kind, Picks, int, object]] = [
            ("cantrips", caster.cantrips, caster.most_cantrips, caster.stored_cantrips),
            ("book" if book else "known", own.known, caster.most_known, caster.stored_known),
            ("prepared", own.prepared, own.most_prepared, caster.own.prepared),
            ("copied", own.copied, MOST_PICKS if book else 0, book in sheet.choices),
        ]
        for kind, picks, most, stored in lists:
            title = f"{caster.own.name} {_TITLES[kind]}"
            yield Selection(f"{kind}-{at}", kind, title, picks, most, bool(stored), at)


def _of_features(sheet: Sheet, spells: Repertoire) -> Iterator[Selection]:
    held = spells.features
    picked = spells.picks | {
        s.asker.key: s.picks for s in features.skill_picks(sheet, features.held(sheet))
    }
    for each in held:
        if choice := each.feature.choice:
            options = tuple(option.key for option in held if option.picked_by == each.key)
            picks, most = picked.get(each.key, options), at_level(choice.count, each)
            chosen = each.key in sheet.choices
            yield Selection(each.key, choice.of, each.feature.name, picks, most, chosen, asker=each)


def selections(sheet: Sheet) -> dict[str, Selection]:
    spells = spellbook.repertoire(sheet)
    found = (*_of_classes(sheet, spells), *_of_features(sheet, spells))
    return {each.key: each for each in found if each.most > 0}


def selection(sheet: Sheet, key: str) -> Selection:
    if found := selections(sheet).get(key):
        return found
    raise Refusal(f"{sheet.name} has no such choice to make. Pick one from their sheet.")


def name_of(key: str, homebrew: Mapping[str, str]) -> str:
    """Of a skill, a spell or a feature."""
    found = SKILLS.get(key) or library.find(key, Entry, homebrew)
    return found.name if found else key


def requirements_met(sheet: Sheet) -> frozenset[str]:
    """The keys of the features and spells that a feat or an option can require."""
    return spellbook.repertoire(sheet).keys


def _options(sheet: Sheet, asker: Traced, homebrew: Mapping[str, str]) -> Iterator[str]:
    spells = spellbook.repertoire(sheet)
    taken = {each.key for each in spells.features if each.picked_by != asker.key}
    among = asker.feature.choice.among if asker.feature.choice else ()
    for key, option in library.every("feature", Feature, homebrew):
        could_be = (option.group or key in among) and key not in taken
        if could_be and features.may_pick(asker, key, option, spells.keys):
            yield key


def _spells(sheet: Sheet, asked: Selection, homebrew: Mapping[str, str]) -> Iterator[str]:
    spells = spellbook.repertoire(sheet)
    own, every = spells.classes[asked.career], library.every("spell", Spell, homebrew)
    if asked.asker:
        return (key for key, spell in every if spells.may_pick(asked.asker, key, spell))
    if asked.kind == "prepared" and own.caster.tradition.book:
        return (key for key in own.book if key not in own.always)
    levels = range(1) if asked.kind == "cantrips" else range(1, own.caster.highest + 1)
    had = own.book if own.book and asked.kind != "cantrips" else own.always
    return (
        key
        for key, spell in every
        if spell.level in levels and key not in had and own.caster.has_on_list(key, spell)
    )


def offered(sheet: Sheet, asked: Selection, homebrew: Mapping[str, str]) -> Picks:
    """Its picks, and all the others that it could have. This reads the whole library."""
    known = {**sheet.homebrew, **homebrew}
    if asked.asker and asked.kind == "options":
        others = tuple(_options(sheet, asked.asker, known))
    elif asked.kind in ("skills", "expertise"):
        lists = features.skill_picks(sheet, features.held(sheet))
        others = next(each.offered for each in lists if each.asker.key == asked.key)
    else:
        others = tuple(_spells(sheet, asked, known))
    return tuple(dict.fromkeys((*asked.picks, *others)))


def store(sheet: Sheet, asked: Selection, picks: Picks) -> None:
    career = sheet.careers[asked.career]
    caster = Caster(build_of(sheet).classes[asked.career], sheet.homebrew)
    empty = asked.most - len(picks)
    if asked.kind == "cantrips":
        career.spells = (*picks, *[OPEN_CANTRIP] * empty, *caster.stored_known)
    elif asked.kind in ("known", "book"):
        if level := caster.too_high(picks):
            most = caster.most_from(level)
            raise Refusal(
                f"A level {caster.own.level} {caster.own.name} can have learnt at most {most} of "
                f"level {level} or higher. Swap one for a lower spell."
            )
        career.spells = (*caster.stored_cantrips, *picks, *[OPEN] * empty)
    elif asked.kind == "prepared":
        career.prepared = (*picks, *[OPEN] * empty)
    elif asked.kind == "copied":
        sheet.choices[caster.tradition.book] = picks
    else:
        sheet.choices[asked.key] = (*picks, *[OPEN] * min(empty, MOST_PICKS))


def choose(sheet: Sheet, key: str, picks: Sequence[str], homebrew: Mapping[str, str]) -> list[str]:
    """Replace one selection's picks. `homebrew` is all of the guild's."""
    features.take_homebrew(sheet, homebrew, also=picks)
    before = selections(sheet)
    asked, wanted = selection(sheet, key), dict.fromkeys(picks)
    able = offered(sheet, asked, homebrew)
    if unable := [pick for pick in wanted if pick not in able]:
        name = name_of(unable[0], sheet.homebrew)
        raise Refusal(f"{name} is not on offer for {asked.title}. Untick it.")
    if (extra := len(wanted) - asked.most) > 0:
        raise Refusal(f"{asked.title}: choose at most {asked.most}. Untick {extra}.")
    # The oldest picks stay first, so that reversing a level drops the newest.
    ordered = tuple(pick for pick in dict.fromkeys((*asked.picks, *wanted)) if pick in wanted)
    if asked.chosen and ordered == asked.picks:
        return []
    store(sheet, asked, ordered)
    features.take_homebrew(sheet, homebrew)
    after = selections(sheet)
    changed = [each for each in after.values() if each.key != key and each.key in before]
    changed = [each for each in changed if set(each.picks) != set(before[each.key].picks)]
    told = [described(sheet, each) for each in (after[key], *changed)]
    return [f"{sheet.name} chooses. {told[0]}", *told[1:], *settle(sheet)]


def described(sheet: Sheet, each: Selection) -> str:
    names = listing(name_of(key, sheet.homebrew) for key in each.picks)
    return f"{each.title}: {names or 'none'}."

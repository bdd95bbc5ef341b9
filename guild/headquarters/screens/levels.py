"""The Training Room: what the next level brings, and the choices that the last one brought."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from games.engine.regions import Leaf, Region, Stack
from games.engine.text import count, listing, signed
from guild.campaign.screens.options import Option
from guild.fifth_edition import features, growth, learning, pools, spellbook
from guild.fifth_edition.learning import Selection
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import PACT, Numbers, natural_scores
from guild.fifth_edition.srd import ABILITIES
from guild.headquarters.actions import training
from guild.headquarters.actions.purchase import Customer
from guild.headquarters.screens.offers import Blank, Offer, choice
from guild.ledger.rules.kinds import PostingKind
from guild.sheet.screens import selections
from guild.sheet.screens.powers import Power, power
from guild.sheet.screens.selections import SelectionRow


class LevelView(NamedTuple):
    offer: Offer
    gains: tuple[str, ...] = ()
    features: tuple[Power, ...] = ()
    # Each list that grows, with the suggestions that fill it.
    picks: tuple[str, ...] = ()
    feats: tuple[Power, ...] = ()


class NewChoices(NamedTuple):
    level: int
    rows: tuple[SelectionRow, ...]


def _slots(numbers: Numbers) -> dict[tuple[str, int], int]:
    return {(key, numbers.slot_level(key)): most for key, most in numbers.spell_slots.items()}


def _gains(before: Numbers, after: Numbers) -> Iterator[str]:
    yield f"{count(after.max_hp - before.max_hp, 'more hit point')}: {after.max_hp} in all"
    if after.proficiency != before.proficiency:
        yield f"Proficiency bonus {signed(after.proficiency)}"
    for (key, level), most in _slots(after).items():
        if most != _slots(before).get((key, level)):
            yield f"Level {level} {'pact' if key == PACT else 'spell'} slots: {most}"
    had = pools.of_features(before)
    for key, pool in pools.of_features(after).items():
        if key in had and pool.most != had[key].most:
            more = "no limit" if pool.unlimited else f"{pool.most}, up from {had[key].most}"
            yield f"{pool.name}: {more}"
    old, new = (
        [
            key
            for each in spellbook.repertoire(numbers.sheet).features
            for key in spellbook.granted(each)
        ]
        for numbers in (before, after)
    )
    if given := [learning.name_of(key, after.sheet.homebrew) for key in new if key not in old]:
        yield f"Always ready: {listing(given)}"


def _grown(before: Sheet, after: Sheet) -> Iterator[Selection]:
    """The lists that have more room, each with only its new picks."""
    earlier = learning.selections(before)
    for key, each in learning.selections(after).items():
        was = earlier.get(key, each._replace(picks=(), most=0))
        if each.most > was.most and each.kind != "copied":
            yield each._replace(picks=tuple(pick for pick in each.picks if pick not in was.picks))


def _suggested(before: Sheet, after: Sheet) -> Iterator[str]:
    """Suggestions make way for better ones, so a list can lose some as it grows."""
    earlier, later = learning.selections(before), learning.selections(after)
    ready = {each.key for each in spellbook.repertoire(after).castable if each.ready}
    for each in _grown(before, after):
        had = earlier[each.key].picks if each.key in earlier else ()
        gone = (key for key in had if key not in later[each.key].picks and key not in ready)
        names = listing(learning.name_of(key, before.homebrew) for key in gone)
        yield learning.described(after, each) + f" To make room, you lose {names}." * bool(names)


def _blanks(sheet: Sheet, career: int) -> Iterator[Blank]:
    if growth.increase_due(sheet, career):
        scores = natural_scores(sheet)
        abilities = tuple(Option(key, f"{name} {scores[key]}") for key, name in ABILITIES.items())
        fields = zip(("first", "second"), growth.suggested_increase(sheet, career), strict=False)
        yield from (Blank("select", name, f"The {name} +1", abilities, key) for name, key in fields)
    die = sheet.careers[career].facts.hit_die
    yield Blank("check", "roll", f"Roll a d{die} for hit points, in place of {die // 2 + 1}")


def _level(customer: Customer, career: int, homebrew: Mapping[str, str]) -> LevelView:
    sheet, level = customer.sheet.copied(), customer.sheet.level + 1
    features.take_homebrew(sheet, homebrew)
    calling = f", as {sheet.careers[career].facts.name}" * (len(sheet.careers) > 1)
    train = choice(
        customer, f"Train to level {level}{calling}", training.Train, level=level, career=career
    )
    title = f"{sheet.careers[career].facts.name} {sheet.level_in(career) + 1}"
    offer = Offer(f"level-{career}", "swords", title, "", (train,), tuple(_blanks(sheet, career)))
    if level > growth.TOP_LEVEL:
        return LevelView(offer._replace(title=sheet.careers[career].facts.name))
    after, had = sheet.copied(), {each.key for each in features.held(sheet)}
    growth.level_up(after, career)
    new = (each for each in spellbook.repertoire(after).features if each.key not in had)
    feats = growth.feats(sheet, homebrew) if growth.increase_due(sheet, career) else {}
    return LevelView(
        offer,
        tuple(_gains(Numbers(sheet), Numbers(after))),
        tuple(power(each.key, each.feature) for each in new if not each.picked_by),
        tuple(_suggested(sheet, after)),
        tuple(power(key, feat) for key, feat in feats.items()),
    )


def _new_choices(customer: Customer) -> Iterator[Leaf]:
    """Those of the latest level, until the next job."""
    sheet, number = customer.sheet, customer.character.number
    bought = (each.character for each in customer.receipts if each.kind == PostingKind.LEVEL)
    if number not in bought:
        return
    whole, rows = learning.selections(sheet), []
    for new in _grown(sheet.model_copy(update={"levels": sheet.levels[:-1]}), sheet):
        href = selections.link("../", number, list=new.key, after="level")
        tally = selections.row(sheet, whole[new.key], href).tally
        rows.append(selections.row(sheet, new, href)._replace(tally=tally))
    if rows:
        view = NewChoices(sheet.level, tuple(rows))
        yield Leaf("hq-new-choices", "guild/headquarters/levels.html:new_choices", view)


def training_room(customer: Customer, homebrew: Mapping[str, str]) -> tuple[Region, ...]:
    views = [_level(customer, career, homebrew) for career in range(len(customer.sheet.careers))]
    if len(views) == 1:
        text = "Chance picks it from the neighbourhood’s classes, for good. Levels are extra."
        learn = choice(customer, "Learn a second class", training.LearnSecondClass)
        views.append(LevelView(Offer("second-class", "shuffle", "A second class", text, (learn,))))
    cards = (
        Leaf(
            f"hq-offer-{customer.character.number}-{each.offer.key}",
            "guild/headquarters/levels.html:level",
            each,
        )
        for each in views
    )
    return (*_new_choices(customer), Stack("hq-offers", tuple(cards), "grid hq-cards hq-levels"))

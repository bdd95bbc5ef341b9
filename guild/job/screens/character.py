"""One character's regions, less the meters, which change far more often than the rest."""

from collections.abc import Hashable
from functools import cached_property, partial
from operator import attrgetter
from typing import NamedTuple

from games.engine.regions import Leaf, Panel, Region
from games.engine.view_context import ViewContext
from guild.fifth_edition import checks
from guild.fifth_edition.attacks import Attack, is_special_shot
from guild.fifth_edition.catalogue import tokens_for
from guild.fifth_edition.inventory import described
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.srd import ABILITIES, CONDITIONS, LIQUIDS, SKILLS, TIERS
from guild.job.rules.moves.trade import gold, purchases
from guild.job.rules.state import Member
from guild.sheet.screens.pack import Thing, pack_view
from guild.sheet.screens.parts import SheetView, sheet_view, stats

Pairs = tuple[tuple[str, str], ...]

STRESS_TIERS = tuple(TIERS.items())
ABILITY_NAMES = tuple(ABILITIES.items())
SKILL_NAMES = tuple((key, skill.name) for key, skill in SKILLS.items())
_METERS = {"hp", "temporary_hp", "stress"}
_OF_A_MEMBER = attrgetter(*Member.model_fields.keys() - {"sheet", "dealt", "initiative"})
_OF_A_SHEET = attrgetter(*Sheet.model_fields.keys() - _METERS - {"items"})
_BEHIND_STATS = attrgetter(
    "rolled", "race", "subrace", "favoured", "careers", "levels", "skills", "overrides"
)


class Setting(NamedTuple):
    """What a character's regions show of the rest of the job."""

    # Everyone still in play: their number and name.
    party: tuple[tuple[int, str], ...]
    containers: tuple[str, ...]
    home_in_reach: bool
    rate: int
    guild_rate: int


class ArmsView(NamedTuple):
    character: int
    attacks: tuple[Attack, ...]
    special_shots: Pairs
    # Why attacks are at advantage or disadvantage, by ability.
    leanings: Pairs


class PurseView(NamedTuple):
    character: int
    tokens: int
    rate: int
    guild_rate: int
    # Each line's key, name and price.
    basket: tuple[tuple[str, str, str], ...]
    total: str
    price: int
    refills: Pairs
    companions: tuple[tuple[int, str], ...]
    spends: tuple[tuple[int, str], ...]


def bodily(sheet: Sheet) -> tuple[object, bool]:
    """A sheet without its meters and its items, to tell whether anything else has changed."""
    return _OF_A_SHEET(sheet), sheet.hp == 0


def figure_of(
    character: int, member: Member, setting: Setting, context: ViewContext
) -> "CharacterRegions":
    sheet = member.sheet

    def build() -> CharacterRegions:
        numbers = Numbers(sheet)
        load = (sheet.items, sheet.tokens_carried, numbers.capacity)
        view = sheet_view(
            numbers,
            context.once(("job-stats", character), _BEHIND_STATS(sheet), partial(stats, numbers)),
            context.once(("job-pack", character), load, partial(pack_view, numbers)),
        )
        return CharacterRegions(character, member, setting, numbers, view)

    inputs = (_OF_A_MEMBER(member), bodily(sheet), sheet.items, setting)
    return context.once(("job-figure", character), inputs, build)


class CharacterRegions:
    def __init__(
        self, character: int, member: Member, setting: Setting, numbers: Numbers, view: SheetView
    ) -> None:
        self.character, self.member, self.setting = character, member, setting
        self.numbers, self.view = numbers, view
        self.companions = tuple(each for each in setting.party if each[0] != character)
        self.duties = tuple((duty.name, duty.paid_if, duty.bonus) for duty in member.duties)
        self.pinned = self.leaf("field.html:duties", self.duties)
        self.tabs = self.leaf("prompts.html:tabs", member.sheet.tokens_carried)

    def leaf(self, macro: str, *view: Hashable) -> Leaf:
        """A region of `templates/job/`, whose view starts with the character's number."""
        return self._whole(f"guild/job/{macro}", (self.character, *view))

    def _whole(self, macro: str, view: Hashable) -> Leaf:
        return Leaf(f"c{self.character}-{macro.partition(':')[2]}", macro, view)

    @cached_property
    def supplies(self) -> tuple[Thing, ...]:
        pack = self.view.pack
        return tuple(thing for thing in pack.slotted + pack.free if thing.gauge)

    @cached_property
    def last_words(self) -> Leaf:
        return self.leaf("field.html:last_words", self.view.vitals.name, self.member.last_words)

    @cached_property
    def front(self) -> tuple[Region, ...]:
        """The face of the field sheet: what is one tap away."""
        view, member = self.view, self.member
        top: tuple[Region, ...] = ()
        if not view.vitals.in_play:
            top = (self.leaf("field.html:fallen", view.vitals.state), self.last_words)
        if not (member.excused or (view.vitals.in_play and view.vitals.hp)):
            return top
        return (
            *top,
            self._whole("guild/job/field.html:arms", self._arms()),
            self.leaf("field.html:supplies", self.supplies),
            self.leaf("field.html:magic", view.magic, member.charms, member.charm_worn),
            self.leaf("field.html:counters", view.counters),
        )

    def _arms(self) -> ArmsView:
        items, attacks = self.member.sheet.items.items(), self.view.attacks
        shots = ((k, described(i)) for k, i in items if i.place == "carried" and is_special_shot(i))
        leanings = {
            attack.ability: checks.leaning(self.numbers, checks.Test("attack", attack.ability)).why
            for attack in attacks
        }
        return ArmsView(self.character, attacks, tuple(shots), tuple(leanings.items()))

    @cached_property
    def health(self) -> tuple[Region, ...]:
        sheet = self.member.sheet
        held = tuple((name, name in sheet.conditions) for name in CONDITIONS)
        return (
            self.leaf("health.html:hurts", self.view.harm, sheet.cure_tried),
            self.leaf("health.html:conditions", held, sheet.fatigue),
        )

    @cached_property
    def pack(self) -> tuple[Region, ...]:
        containers, home = self.setting.containers, self.setting.home_in_reach
        return (
            self.leaf("pack.html:pack", self.view.pack, self.companions, containers, home),
            self.leaf("pack.html:usage", self.supplies, self.companions, tuple(LIQUIDS)),
            self.leaf("pack.html:find"),
        )

    def _purse(self) -> PurseView:
        lines, rate = purchases(self.member), self.setting.rate
        copper = sum(line.copper for line in lines)
        low = (
            thing
            for thing in self.supplies
            if thing.kind == "ammunition" and thing.gauge and not thing.gauge.is_full
        )
        return PurseView(
            self.character,
            self.member.sheet.tokens_carried,
            rate,
            self.setting.guild_rate,
            tuple((line.key, line.name, gold(line.copper)) for line in lines),
            gold(copper),
            tokens_for(copper, rate) if rate else 0,
            tuple((thing.key, thing.label) for thing in low),
            self.companions,
            tuple((spend.tokens, spend.what) for _, spend in sorted(self.member.spends.items())),
        )

    def panels(self, base: str) -> tuple[Panel, ...]:
        view = self.view
        slots = view.magic.slots if view.magic else ()
        sheet = (
            self._whole("guild/sheet/parts.html:stats", view.stats),
            self.leaf("upkeep.html:story", view.story, view.hit_dice),
            self.leaf("upkeep.html:recharging", view.counters, slots),
            self.leaf("upkeep.html:whole_sheet", base),
        )
        rolls = self.leaf("checks.html:own", view.stats, ABILITY_NAMES)
        return (
            Panel("job-checks", "Checks and saves", (rolls,)),
            Panel("job-pack", "Pack", (*self.pack, self.leaf("pack.html:corrections", base))),
            Panel(
                "job-purse", "Tokens", (self._whole("guild/job/purse.html:purse", self._purse()),)
            ),
            Panel("job-sheet", "Sheet", sheet),
        )

"""What can be built, and on what terms: our defaults, and one guild's edits to them."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from games.engine.commands import StrictModel
from games.engine.content import Content, load
from games.engine.refusal import Refusal
from guild.fifth_edition.srd import FLASKS
from guild.headquarters.rules.benefits import MOST_TOKENS, Benefits

MOST_POINTS = 1000
NUMERALS = ("0", "I", "II", "III", "IV")

Price = Annotated[int, Field(ge=0, le=MOST_TOKENS)]
Rate = Annotated[int, Field(ge=1, le=1000)]


class Tariff(Content):
    levels: tuple[Price, ...] = Field(min_length=19, max_length=19, title="Level prices")
    fees: tuple[Price, ...] = Field(min_length=5, max_length=5)
    flasks: tuple[Price, ...] = Field(min_length=6, max_length=6, title="Flask prices")
    doses: tuple[Price, ...] = Field(min_length=4, max_length=4, title="Dose prices")
    reputations: tuple[Price, ...] = Field(min_length=5, max_length=5)
    rates: tuple[Rate, ...] = Field(min_length=5, max_length=5, title="Exchange rates")


class Facility(Content):
    name: str
    icon: str
    start: str = ""


class Terms(Content):
    """The part of an upgrade that a guild may edit."""

    name: str
    points: int = Field(ge=0, le=MOST_POINTS)
    grants: dict[str, int]
    # A benefit of the guild's own, which every job lists for the table to apply.
    perk: str = ""

    @model_validator(mode="after")
    def _grants_are_benefits(self) -> Self:
        Benefits.model_validate(self.grants)
        return self


class _Default(Terms):
    text: str
    needs: str = ""


class _Names(Content):
    standings: tuple[str, ...]


class _File(Content):
    tariff: Tariff
    names: _Names
    facilities: dict[str, Facility]
    upgrades: dict[str, _Default]


_file = load(Path(__file__).parents[1] / "content" / "facilities.toml", _File)
TARIFF, FACILITIES, STANDINGS = _file.tariff, _file.facilities, _file.names.standings


class TariffPart(NamedTuple):
    title: str
    labels: tuple[str, ...]


TARIFF_PARTS = {
    "levels": TariffPart("Level prices", tuple(f"Level {level}" for level in range(2, 21))),
    "fees": TariffPart("One fee", tuple(f"Levels {n}–{n + 3}" for n in range(1, 21, 4))),
    "flasks": TariffPart("Empty flasks", tuple(FLASKS)),
    "doses": TariffPart("One dose", tuple(f"Grade {grade}" for grade in range(1, 5))),
    "reputations": TariffPart("Reputation for each standing", STANDINGS),
    "rates": TariffPart("Gold for a token", STANDINGS),
}


class Grant(NamedTuple):
    # A field of `Benefits`.
    benefit: str
    value: int


class Upgrade(NamedTuple):
    key: str
    facility: str
    tier: int
    name: str
    points: int
    text: str
    grants: tuple[Grant, ...]
    perk: str
    # The key of the upgrade that must be built first, if any.
    needs: str

    @property
    def title(self) -> str:
        """Return "Sparring Hall (Training Room I)"."""
        facility = FACILITIES[self.facility].name
        if self.name == facility:
            return facility
        return f"{self.name} ({facility} {NUMERALS[self.tier]})"


def _upgrade(key: str, terms: Terms) -> Upgrade:
    default = _file.upgrades[key]
    facility, tier = key.split("-")[0], int(key.split("-")[1])
    largest = ("none", *Benefits.model_validate(terms.grants).flasks)[-1]
    text = default.text.format(**terms.grants, largest_flask=largest)
    needs = f"{facility}-{tier - 1}" if tier > 1 else default.needs
    grants = tuple(Grant(name, terms.grants[name]) for name in default.grants)
    return Upgrade(key, facility, tier, terms.name, terms.points, text, grants, terms.perk, needs)


UPGRADES = {key: _upgrade(key, terms) for key, terms in _file.upgrades.items()}


class Plan(StrictModel):
    """A guild's edits. With none, it is the default headquarters."""

    terms: dict[str, Terms] = Field(default_factory=dict)
    own_tariff: Tariff | None = None

    @cached_property
    def upgrades(self) -> dict[str, Upgrade]:
        return UPGRADES | {key: _upgrade(key, terms) for key, terms in self.terms.items()}

    @property
    def tariff(self) -> Tariff:
        return self.own_tariff or TARIFF

    def upgrade(self, key: str) -> Upgrade:
        if key not in self.upgrades:
            raise Refusal("There is no such upgrade. Choose one from the headquarters page.")
        return self.upgrades[key]

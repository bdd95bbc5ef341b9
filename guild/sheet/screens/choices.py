"""The options of a list or a row of buttons."""

from typing import NamedTuple

from guild.fifth_edition.srd import ABILITIES, SKILLS


class Choice(NamedTuple):
    key: str
    label: str


ABILITY_CHOICES = tuple(Choice(key, name) for key, name in ABILITIES.items())
SKILL_CHOICES = tuple(Choice(key, skill.name) for key, skill in SKILLS.items())

"""Ideas for a GM who is stuck, made from this party and the guild's past."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, zip_longest
from pathlib import Path

from games.engine.content import Content, load
from games.engine.text import count
from guild.fifth_edition.health import BREAKING_POINT
from guild.fifth_edition.numbers import Numbers
from guild.job.rules.state import Job, Member, Memory


class _History(Content):
    succeeded: str
    failed: str
    client: str
    dead: str


class _Ideas(Content):
    general: tuple[str, ...]
    any_duty: str
    hurt: str
    stressed: str
    tokens: str
    valuable: str
    history: _History
    duties: dict[str, str]
    classes: dict[str, str]
    gear: dict[str, str]


@cache
def content() -> _Ideas:
    return load(Path(__file__).parents[1] / "content" / "ideas.toml", _Ideas)


def _from_pack(member: Member, words: dict[str, str], used: set[str]) -> Iterator[str]:
    """`used` holds the kinds of gear that have had their idea: half the party has a rope."""
    for _, item in sorted(member.sheet.items.items()):
        if item.place == "carried" and item.worth and item.base != "coin":
            yield content().valuable.format(thing=item.name, **words)
        elif item.place == "carried" and item.base in content().gear.keys() - used:
            used.add(item.base)
            yield content().gear[item.base].format(**words)


def _from_sheet(member: Member, words: dict[str, str]) -> Iterator[str]:
    sheet, ideas = member.sheet, content()
    fitting = (
        ideas.hurt * Numbers(sheet).bloodied(sheet.hp),
        ideas.stressed * (sheet.stress * 2 >= BREAKING_POINT),
        *(ideas.classes.get(career.facts.name, "") for career in sheet.careers),
        ideas.tokens * (sheet.tokens_carried > 1),
    )
    tokens = count(sheet.tokens_carried, "token")
    return (idea.format(tokens=tokens, **words) for idea in fitting if idea)


def _from_past(memory: Memory, words: dict[str, str]) -> Iterator[str]:
    history = content().history
    fitting = (
        history.dead * bool(memory.dead),
        history.succeeded if memory.succeeded else history.failed,
        history.client * bool(memory.client and memory.client != words["client"]),
    )
    past = {"title": memory.title, "past_client": memory.client, "dead": memory.dead}
    return (idea.format(**past, **words) for idea in fitting if idea)


def _in_turn(*sources: Iterator[str]) -> Iterator[str]:
    return filter(None, chain.from_iterable(zip_longest(*sources)))


def ideas(job: Job, overlooked: Sequence[int] = ()) -> list[str]:
    """Each three in a row are of different kinds. The seats in `overlooked` come first."""
    waited = {seat: at for at, seat in enumerate(overlooked)}
    members = sorted(job.active.values(), key=lambda m: waited.get(m.seat, len(waited)))
    if not members:
        return []
    names = [member.sheet.name for member in members]
    others = [*names[1:], names[0]] if len(names) > 1 else ["a bystander"]
    cast = [
        (member, {"name": name, "other": other, "client": job.client or "the client"})
        for member, name, other in zip(members, names, others, strict=True)
    ]
    duties = (
        content().duties.get(duty.name, content().any_duty).format(duty=duty.name, **words)
        for member, words in cast
        for duty in member.duties
    )
    # Each kind starts with a different character, so that three ideas are about three people.
    second, third = cast[1:] + cast[:1], cast[2:] + cast[:2]
    used: set[str] = set()
    sheets = _in_turn(*(_from_sheet(*each) for each in second))
    packs = _in_turn(*(_from_pack(*each, used) for each in third))
    past = _in_turn(*(_from_past(each, third[-1][1]) for each in job.memories))
    general = (idea.format(**cast[at % len(cast)][1]) for at, idea in enumerate(content().general))
    found = _in_turn(duties, sheets, _in_turn(past, packs))
    return list(dict.fromkeys(idea[0].upper() + idea[1:] for idea in (*found, *general)))

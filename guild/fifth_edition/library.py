"""Every spell, monster, feature, magic item and rule, by key, such as "spell:fireball".

A file is read when something in it is first needed. Its name follows from the key: the first
letter, or for a feature ("feature:rogue.sneak-attack") the part before the dot.
"""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Annotated, TypeVar

from pydantic import AfterValidator

from games.engine.keepsakes import Keepsake
from guild.fifth_edition.spelling import words_of
from guild.fifth_edition.srd import FOLDER
from guild.fifth_edition.vocabulary.entries import Entry, Feature, MagicItem, Monster, Rule, Spell

E = TypeVar("E", bound=Entry)

HOMEBREW = "homebrew"
_PLACEHOLDER = "paper-"
KINDS: dict[str, type[Entry]] = {
    "spell": Spell,
    "monster": Monster,
    "feature": Feature,
    "item": MagicItem,
    "rule": Rule,
    "condition": Rule,
}


def kind_of(key: str) -> str:
    return key.partition(":")[0]


def placeholder_key(kind: str, name: str) -> str:
    """For an entry that is only a name copied from paper, and lives on that one sheet."""
    return f"{kind}:{_PLACEHOLDER}{'-'.join(words_of(name)) or name}"


def is_placeholder(key: str) -> bool:
    return key.partition(":")[2].startswith(_PLACEHOLDER)


@cache
def _files(kind: str) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (FOLDER / f"{kind}s").glob("*.toml")))


@cache
def _read(kind: str, file: str) -> dict[str, Entry]:
    tables = tomllib.loads((FOLDER / f"{kind}s" / f"{file}.toml").read_text(encoding="utf-8"))
    prefix = f"{kind}:{file}." if kind == "feature" else f"{kind}:"
    return {prefix + name: KINDS[kind].model_validate(table) for name, table in tables.items()}


def in_file(kind: str, file: str) -> dict[str, Entry]:
    return _read(kind, file) if kind in KINDS and file in _files(kind) else {}


@lru_cache(maxsize=2048)
def _published(key: str) -> Entry | None:
    kind, _, name = key.partition(":")
    file = name.partition(".")[0] if kind == "feature" else name[:1]
    return in_file(kind, "all" if kind in ("rule", "condition") else file).get(key)


@lru_cache(maxsize=512)
def _parsed(kind: str, json: str) -> Entry:
    return KINDS[kind].model_validate_json(json)


def _valid(copies: dict[str, str]) -> dict[str, str]:
    for key, json in copies.items():
        if kind_of(key) not in KINDS:
            raise ValueError(f"“{key}” is not the key of a spell, monster, feature or item.")
        _parsed(kind_of(key), json)
    return copies


# A guild's own entries, by key, copied onto whatever uses them. Each is JSON text, so that a tap
# validates and compares one string and not a tree.
Homebrew = Annotated[dict[str, str], AfterValidator(_valid)]
NONE: Mapping[str, str] = {}


def find(key: str, model: type[E], homebrew: Mapping[str, str] = NONE) -> E | None:
    """None if there is no such entry, or if it is of another kind."""
    found = _parsed(kind_of(key), homebrew[key]) if key in homebrew else _published(key)
    return found if isinstance(found, model) else None


def every(kind: str, model: type[E], homebrew: Mapping[str, str] = NONE) -> Iterator[tuple[str, E]]:
    """It reads all the files of a kind, so keep it off the path of an ordinary tap."""
    for file in _files(kind):
        for key, published in _read(kind, file).items():
            entry = _parsed(kind, homebrew[key]) if key in homebrew else published
            if isinstance(entry, model):
                yield key, entry
    for key in homebrew:
        if kind_of(key) == kind and (own := find(key, model, homebrew)):
            yield key, own


def homebrew_in(keepsakes: Iterable[Keepsake]) -> dict[str, str]:
    """The guild's own entries, which its table keeps."""
    return {each.key: each.json for each in keepsakes if each.kind == HOMEBREW}


def needed_by(key: str, homebrew: Mapping[str, str]) -> dict[str, str]:
    """The homebrew that an entry cannot do without: itself, and all that it refers to."""
    found, waiting = {}, [key]
    while waiting:
        if (each := waiting.pop()) in homebrew and each not in found:
            found[each] = homebrew[each]
            waiting += _parsed(kind_of(each), homebrew[each]).references()
    return found

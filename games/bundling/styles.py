"""A stylesheet as one text, with its imports inside and no comments or spare spaces."""

import posixpath
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from games.bundling.syntax import CSS, parse, text

# The conditions that an import can have, and the bundles that each leaves it out of.
_LEFT_OUT = {"": (), "not (--player)": ("player",), "(--screen)": ("seat", "player")}
_VERBATIM = {"string_value", "integer_value", "float_value", "color_value", "class_name"}
_NO_SPACE_AFTER = {"", *"{};:,(>"}
_NO_SPACE_BEFORE = {"!important", *"{};,)>"}


class Sheet(NamedTuple):
    whole: str
    # Without the rules that only the shared screen can match.
    seat: str
    # Nor those that only the GM's can.
    player: str


class Styles:
    """Paths are among the static files. `address` gives what a `url()` of one should say."""

    def __init__(self, read: Callable[[str], bytes], address: Callable[[str], str]) -> None:
        self._read, self._address = read, address
        self._sheets: dict[str, Sheet] = {}
        # Of the sheets read so far: those that are imported, and those that import.
        self.imported: set[str] = set()
        self.importing: set[str] = set()

    def sheet(self, path: str) -> Sheet:
        if path not in self._sheets:
            self._sheets[path] = self._rules(path, parse(CSS, path, self._read(path)))
        return self._sheets[path]

    def _rules(self, path: str, block: Node) -> Sheet:
        rules = [self._rule(path, each) for each in block.named_children]
        return Sheet(*map("".join, zip(Sheet("", "", ""), *rules, strict=True)))

    def _rule(self, path: str, rule: Node) -> Sheet:
        if rule.type == "import_statement":
            return self._imported(path, rule)
        if rule.type == "media_statement":
            query = self._written(path, rule.children[:-1])
            inside = self._rules(path, rule.children[-1])
            return Sheet(*(each and f"{query}{{{each}}}" for each in inside))
        written = self._written(path, [rule])
        seat = "" if ".for-screen" in written and _needs(rule, {"for-screen"}) else written
        player = "" if ".for-" in seat and _needs(rule, {"for-screen", "for-gm"}) else seat
        return Sheet(written, seat, player)

    def _imported(self, path: str, rule: Node) -> Sheet:
        self.importing.add(path)
        self.imported.add(target := _target(path, rule))
        condition = " ".join(text(each) for each in rule.named_children[1:])
        if condition not in _LEFT_OUT:
            raise ValueError(f"{path}: an import's condition must be one of {list(_LEFT_OUT)}")
        return self.sheet(target)._replace(**dict.fromkeys(_LEFT_OUT[condition], ""))

    def _written(self, path: str, nodes: list[Node]) -> str:
        """Elsewhere a space can matter, as it does in `a :hover` and `calc(1px + 2px)`."""
        written, end = [""], 0
        for node, token in self._tokens(path, nodes):
            last = written[-1]
            if (
                node.start_byte > end
                and last not in _NO_SPACE_AFTER
                and token not in _NO_SPACE_BEFORE
            ):
                written.append(" ")
            elif (last, token) == (";", "}"):
                written.pop()
            written.append(token)
            end = node.end_byte
        return "".join(written)

    def _tokens(self, path: str, nodes: list[Node]) -> Iterator[tuple[Node, str]]:
        for node in nodes:
            kind = node.type
            if kind == "call_expression" and text(node).startswith('url("'):
                yield node, f'url("{self._address(_target(path, node))}")'
            elif kind not in _VERBATIM and (children := node.children):
                yield from self._tokens(path, children)
            elif kind != "comment":
                yield node, text(node)


def _target(path: str, node: Node) -> str:
    """The file that an import or a `url()` names."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), text(node).split('"')[1]))


def _needs(rule: Node, classes: set[str]) -> bool:
    """Whether each selector has one of them. Inside `:not()` or `:is()`, it may not be needed."""

    def has(part: Node) -> bool:
        if part.type == "class_name":
            return text(part) in classes
        return part.type != "arguments" and any(map(has, part.named_children))

    return rule.type == "rule_set" and all(map(has, rule.children[0].named_children))

"""Write a script's syntax tree out again, with short names and no comments or spare spaces.

Nothing else is rewritten, so a bundle needs no newer browser than its sources do. A declaration
that this does not know, such as `var`, is safe: its name is treated as that name is outside it.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_letters, ascii_lowercase, ascii_uppercase

from tree_sitter import Node

from games.bundling.syntax import field, text

# What each name becomes. One from `import * as name` has the names of its members.
Scope = dict[str, str | dict[str, str]]

_NAMED = {"function_declaration", "generator_function_declaration", "class_declaration"}
_FUNCTIONS = {"function_declaration", "function_expression", "arrow_function", "method_definition"}
_SCOPES = {*_FUNCTIONS, "statement_block", "for_statement", "for_in_statement", "catch_clause"}
_SHORTHAND = {"shorthand_property_identifier", "shorthand_property_identifier_pattern"}
_VERBATIM = {"string", "regex"}
_ENDS_IN_SEMICOLON = {
    *(f"{kind}_statement" for kind in ("expression", "return", "throw", "break", "continue", "do")),
    "lexical_declaration",
    "variable_declaration",
}
# Pairs of characters that would run together into another token.
_JOINS = re.compile(r"[\w$]{2}|\+\+|--|/[/*\w]|\d\.")


def short_words(sources: Iterable[bytes]) -> set[str]:
    """No new name may be one of these, in case it is a keyword or a name that stays."""
    return {word.decode() for word in re.findall(rb"\b[A-Za-z]{1,2}\b", b" ".join(sources))}


def _names(initials: str, taken: set[str]) -> Iterator[str]:
    names = ("".join(each) for n in (0, 1) for each in product(initials, *[ascii_letters] * n))
    yield from (name for name in names if name not in taken)
    yield from (f"{initials[0]}${number}" for number in count())


def top_level_names(taken: set[str]) -> Iterator[str]:
    """They begin with a capital and local names do not, so neither can hide the other."""
    return _names(ascii_uppercase, taken)


def declared(statement: Node) -> Iterator[str]:
    if statement.type in _NAMED:
        yield text(field(statement, "name"))
    elif statement.type == "lexical_declaration":
        for each in statement.named_children:
            if each.type == "variable_declarator":
                yield from _bound(field(each, "name"))


def _bound(pattern: Node) -> Iterator[str]:
    match pattern.type:
        case "identifier" | "shorthand_property_identifier_pattern":
            yield text(pattern)
        case "assignment_pattern" | "object_assignment_pattern":
            yield from _bound(field(pattern, "left"))
        case "pair_pattern":
            yield from _bound(field(pattern, "value"))
        case "formal_parameters" | "array_pattern" | "object_pattern" | "rest_pattern":
            for each in pattern.named_children:
                yield from _bound(each)


def _locals(scope: Node) -> Iterator[str]:
    if scope.type in ("statement_block", "for_statement"):
        return (name for each in scope.named_children for name in declared(each))
    if scope.type == "for_in_statement":
        kinds = [each.type for each in scope.children_by_field_name("kind")]
        return _bound(field(scope, "left")) if kinds in (["const"], ["let"]) else iter(())
    patterns = [
        each for name in ("parameter", "parameters") for each in scope.children_by_field_name(name)
    ]
    return (name for each in patterns for name in _bound(each))


def minified(statements: Iterable[Node], scope: Scope, taken: set[str]) -> str:
    tokens, spare = [" "], _names(ascii_lowercase, taken)
    local_names: list[str] = []
    end = 0

    def put(node: Node, token: str) -> None:
        nonlocal end
        if node.start_byte > end and _JOINS.match(tokens[-1][-1] + token[0]):
            tokens.append(" ")
        tokens.append(token)
        end = node.end_byte

    def write(node: Node, scope: Scope, depth: int) -> None:
        """`depth` counts the local names in reach. Sibling scopes reuse the rest, for gzip."""
        kind = node.type
        if kind == "identifier" or kind in _SHORTHAND:
            name = text(node)
            if not isinstance(short := scope.get(name, name), str):
                raise ValueError(f"{name} is a module, so only its members can be used")
            return put(node, short if kind == "identifier" or short == name else f"{name}:{short}")
        if kind == "comment":
            return None
        if kind in _VERBATIM or not (children := node.children):
            return put(node, text(node))
        if kind == "member_expression" and isinstance(
            members := scope.get(text(children[0])), dict
        ):
            return put(node, members[text(children[-1])])
        if kind in _SCOPES and (own := list(_locals(node))):
            local_names.extend(next(spare) for _ in range(depth + len(own) - len(local_names)))
            inner = scope | dict(zip(own, local_names[depth:], strict=False))
            # A function's own name, and a method's computed one, belong to the scope outside it.
            outside = node.child_by_field_name("name")
            for child in children:
                write(child, scope if child == outside else inner, depth + len(own))
        else:
            for child in children:
                write(child, scope, depth)
        # A line break may have stood for the semicolon.
        if kind in _ENDS_IN_SEMICOLON and tokens[-1] != ";":
            tokens.append(";")
        return None

    for statement in statements:
        write(statement, scope, 0)
    return "".join(tokens[1:])

"""A peephole optimiser for templates: it rewrites three common outputs as quicker equivalents.

Jinja works out and escapes a constant once, as it compiles, and it calls a filter directly, where
it first inspects anything else that it calls. So:

    {{ " on" if v.on }}       {% if v.on %}{{ " on" }}{% endif %}
    {{ icon("x") }}           {{ "x"|icon }}
    {{ ui.dice(faces) }}      {{ ui.dice|call(faces) }}
"""

import operator
from collections.abc import Iterator
from itertools import takewhile

from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

# None of these asks for the template's context.
_FUNCTIONS = frozenset({"caller", "icon", "tap"})
_DEPTH = {"lparen": 1, "lbracket": 1, "lbrace": 1, "rparen": -1, "rbracket": -1, "rbrace": -1}


class Peephole(Extension):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.filters["call"] = operator.call

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        # With the template's own macros, and the templates that it imports.
        callables = set(_FUNCTIONS)
        for token in stream:
            if token.type == "variable_begin":
                expression = list(takewhile(lambda each: each.type != "variable_end", stream))
                yield from _output(expression, callables, token.lineno)
            else:
                yield token
                if token.test_any("name:macro", "name:as"):
                    callables.add(stream.current.value)


def _output(expression: list[Token], callables: set[str], line: int) -> Iterator[Token]:
    value, rest = _split(expression, "if")
    if not rest:
        yield Token(line, "variable_begin", "{{")
        yield from _direct(value, callables, line)
        yield Token(line, "variable_end", "}}")
        return
    condition, otherwise = _split(rest, "else")
    yield from _block("if", condition, line)
    yield from _output(value, callables, line)
    if otherwise:
        yield from _block("else", [], line)
        yield from _output(otherwise, callables, line)
    yield from _block("endif", [], line)


def _split(tokens: list[Token], word: str) -> tuple[list[Token], list[Token]]:
    """What comes before and after the first such word that is outside all brackets."""
    depth = 0
    for at, token in enumerate(tokens):
        depth += _DEPTH.get(token.type, 0)
        if not depth and token.test(f"name:{word}"):
            return tokens[:at], tokens[at + 1 :]
    return tokens, []


def _block(word: str, tokens: list[Token], line: int) -> list[Token]:
    begin, end = Token(line, "block_begin", "{%"), Token(line, "block_end", "%}")
    return [begin, Token(line, "name", word), *tokens, end]


def _direct(tokens: list[Token], callables: set[str], line: int) -> list[Token]:
    pipe = Token(line, "pipe", "|")
    match tokens:
        case [Token(_, "name", "icon"), Token(_, "lparen"), Token(_, "string"), Token(_, "rparen")]:
            return [tokens[2], pipe, tokens[0]]
        case [Token(_, "name", name), *_, Token(_, "rparen")] if name in callables:
            at = 3 if tokens[1].type == "dot" else 1
            if tokens[at].type == "lparen":
                return [*tokens[:at], pipe, Token(line, "name", "call"), *tokens[at:]]
    return tokens

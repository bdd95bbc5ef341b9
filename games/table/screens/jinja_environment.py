"""Jinja, with right-to-left text isolated, and without the indentation of its templates."""

import re
from collections.abc import Iterator
from typing import Any

import jinja2
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import escape

from games.engine import bidi
from games.table.screens.peephole import Peephole

# The template so far ends inside a tag, or inside an element whose text is a field's value.
_IN_A_VALUE = re.compile(r"<(?:[a-z][^<>]*|(?:textarea[^<>]*|option(?![^<>]*value=)[^<>]*)>[^<]*)$")


def _bare(value: Any) -> Any:
    # As markup, so that no isolates are added again.
    return escape(bidi.unmarked(value)) if type(value) is str and not value.isascii() else value


class _BareValues(Extension):
    """Keeps bidi isolates out of attributes and fields, where they would be edited and sent."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        markup, in_a_value = "", False
        for token in stream:
            if token.type == "data":
                markup = markup[max(markup.rfind("<"), 0) :] + token.value
                in_a_value = bool(_IN_A_VALUE.search(markup))
            elif in_a_value and token.type == "variable_end":
                for kind, value in (("rparen", ")"), ("pipe", "|"), ("name", "bare")):
                    yield Token(token.lineno, kind, value)
            yield token
            if in_a_value and token.type == "variable_begin":
                yield Token(token.lineno, "lparen", "(")


class _Unindented(Extension):
    """Collapses a template's own white space as it is compiled, so formatting costs no bytes."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                # A browser drops a line break that follows `<textarea>`, but would keep a space.
                markup = re.sub(r">\n\Z", ">", token.value)
                markup = re.sub(r" (/?>)", r"\1", re.sub(r"\s+", " ", markup, flags=re.ASCII))
                token = Token(token.lineno, token.type, markup)
            yield token


def _displayed(value: Any) -> Any:
    return bidi.for_display(value) if type(value) is str and not value.isascii() else value


class Environment(jinja2.Environment):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options, finalize=_displayed)
        self.add_extension(Peephole)
        self.add_extension(_BareValues)
        self.add_extension(_Unindented)
        self.filters["bare"] = _bare

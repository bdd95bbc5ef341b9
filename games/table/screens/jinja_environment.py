"""Jinja, with bidi isolation, and the two things that it does most often done more cheaply."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context
from markupsafe import Markup, escape

from games.engine import bidi

# The template so far ends inside a tag, or inside an element whose text is a field's value.
_IN_A_VALUE = re.compile(r"<(?:[a-z][^<>]*|(?:textarea[^<>]*|option(?![^<>]*value=)[^<>]*)>[^<]*)$")


@lru_cache(maxsize=4096)
def _text(text: str) -> str:
    return str(escape(bidi.for_display(text)))


@lru_cache(maxsize=4096)
def _bare_text(text: str) -> Markup:
    return escape(bidi.unmarked(text))


def _bare(value: Any) -> Any:
    return _bare_text(value) if type(value) is str else value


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


def _escaped(value: Any) -> str:
    kind = type(value)
    if kind is str:
        return _text(value)
    if kind is Markup:
        return value  # type: ignore[no-any-return]
    return str(value) if kind is int else escape(value)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escaped")


class _Context(Context):
    def call(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        # Jinja inspects every callable for one that wants the context, which takes longer than
        # most macros do. None of ours does.
        if kwargs:
            kwargs.pop("_block_vars", None)
            kwargs.pop("_loop_vars", None)
        return function(*args, **kwargs)


class Environment(jinja2.Environment):
    code_generator_class = _Generator
    context_class = _Context
    escaped = staticmethod(_escaped)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.add_extension(_BareValues)
        self.filters["bare"] = _bare

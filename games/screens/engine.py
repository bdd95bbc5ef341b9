"""Jinja, with the two things that it does most often done more cheaply."""

import re
from functools import lru_cache
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RTL_RUN = re.compile(f"[{_RTL}](?:[^A-Za-z<>]*[{_RTL}])?")


@lru_cache(maxsize=4096)
def _text(text: str) -> str:
    # Isolated, a right-to-left name cannot reorder the numbers and punctuation beside it.
    return str(escape(_RTL_RUN.sub("\u2068\\g<0>\u2069", text)))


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

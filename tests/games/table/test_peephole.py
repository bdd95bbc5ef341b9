"""The optimiser changes how quickly a template is drawn, and nothing in what it draws."""

import jinja2
import pytest
from django.template import engines

from games.table.screens.peephole import Peephole

MACROS = """
{% import "ui.html" as ui %}
{% macro bold(text, mark="") %}<b>{{ text }}{{ mark }}</b>{% endmacro %}
{% macro around() %}<i>{{ caller() }}</i>{% endmacro %}
"""
OUTPUTS = [
    "{{ words if on }}",
    '<p title="{{ words if on else "<" }}">',
    "{{ 1 if on else 2 if words else 3 }}",
    "{{ (words if on else 'b')|upper if words }}",
    "{{ [1, 2 if on else 3][1] }}",
    '{{ {"if": words}["if"] if not on }}',
    "{{ words ~ '<' if on is true else bold(words) }}",
    '{{ icon("x") }}{{ icon("x" if on else "check") }}{{ icon("x") if on }}',
    '{{ bold(words, mark="<") }}{{ bold(*[words]) }}',
    "{{ bold(words)|length }}{{ bold(words) ~ bold(words) }}{{ bold(words)|replace('b', '<') }}",
    "{{ ui.rule(words) }}",
    '<button {{ tap("table.undo", entry=words) if on }}>',
    "{% call around() %}{{ words if on }}{% endcall %}",
    "{% for each in [1, 2] %}{{ each }}{{ ', ' if not loop.last }}{% endfor %}",
    "<textarea>{{ words if on else '' }}</textarea>",
]


@pytest.fixture(scope="module")
def both():
    optimising = engines["jinja2"].env
    plain = optimising.overlay()
    del plain.extensions[Peephole.identifier]
    return optimising, plain


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("on", [True, False])
@pytest.mark.parametrize("words", ["", "<script>'\"&", "שלום, Sam"])
def test_an_output_is_drawn_the_same(both, output, on, words):
    first, second = (each.from_string(MACROS + output).render(on=on, words=words) for each in both)
    assert first == second
    assert "<script>" not in first


def test_it_leaves_no_inspected_call_and_no_constant_to_escape(both):
    source = '{% import "ui.html" as ui %}{{ ui.dice(v) }}{{ icon("x") }}{{ "on" if v }}'
    optimised, plain = (each.compile(source, raw=True) for each in both)
    assert (plain.count("context.call("), plain.count("escape(")) == (2, 3)
    assert (optimised.count("context.call("), optimised.count("escape(")) == (0, 1)


@pytest.mark.parametrize("output", ["{{ missing if on }}", "{{ 1 if missing }}", "{{ ui.no(1) }}"])
def test_what_is_undefined_is_still_an_error(both, output):
    with pytest.raises(jinja2.UndefinedError):
        both[0].from_string(MACROS + output).render(on=True)

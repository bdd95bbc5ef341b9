"""A template that was compiled by an earlier process draws what a fresh one would."""

import jinja2
import pytest

from games.table.screens.compiled_templates import CompiledTemplates


@pytest.fixture
def draw(tmp_path):
    """As a new process would. The filter is run on its constant as the template is compiled."""

    def drawn(source="{{ 'x'|mark }}", mark="!", compiler="first"):
        (file := tmp_path / "compiler.py").write_text(compiler, encoding="utf-8")
        cache = CompiledTemplates(tmp_path / "compiled", [file])
        env = jinja2.Environment(
            loader=jinja2.DictLoader({"page": source}), bytecode_cache=cache, autoescape=True
        )
        env.filters["mark"] = lambda text: text + mark
        return env.get_template("page").render()

    return drawn


def test_it_is_compiled_again_only_when_it_or_its_compiler_changes(draw, tmp_path):
    assert draw() == draw(mark="?") == "x!"
    assert draw(mark="?", compiler="second") == "x?"
    assert draw("{{ 'y'|mark }}", compiler="second") == "y!"
    assert len([*(tmp_path / "compiled").iterdir()]) == 1


@pytest.mark.parametrize("length", [0, 20, 40, 100])
def test_a_file_that_was_cut_short_is_compiled_again(draw, tmp_path, length):
    draw()
    (file,) = (tmp_path / "compiled").iterdir()
    file.write_bytes(file.read_bytes()[:length])
    assert draw(mark="?") == "x?"


def test_it_draws_when_nothing_can_be_stored(draw, tmp_path):
    (tmp_path / "compiled").touch()
    assert draw() == "x!"

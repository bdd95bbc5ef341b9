"""Cleaning text takes time in step with its length."""

import sys
import unicodedata
from itertools import groupby

import pytest
from pydantic import TypeAdapter, ValidationError

from games.engine.text import Name, Story, normalised

# Out of order, so that normalising has to sort them.
MARKS = "\u0301\u0316"


@pytest.fixture
def runs(monkeypatch):
    """The length of each run of marks that was given to the normaliser."""
    seen, normalize = [0], unicodedata.normalize

    def watched(form, text):
        marked = groupby(text, lambda letter: bool(unicodedata.combining(letter)))
        seen.extend(len([*run]) for is_mark, run in marked if is_mark)
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", watched)
    return seen


def test_a_name_of_124_000_marks_is_refused_without_being_sorted(runs):
    with pytest.raises(ValidationError, match="at most 40"):
        TypeAdapter(Name).validate_python("a" + MARKS * 62_000)
    assert max(runs) == 30


def test_a_story_of_marks_within_its_limit_is_kept_without_being_sorted_whole(runs):
    story = TypeAdapter(Story).validate_python("x" + MARKS * 1_900)
    assert max(runs) == 30
    assert TypeAdapter(Story).validate_python(story) == story
    assert story.count(MARKS[0]) == 1_900


@pytest.mark.parametrize("form", ["NFC", "NFKC"])
def test_no_letter_gets_round_that_by_turning_into_a_mark(form):
    apart = form.replace("C", "D")
    for letter in map(chr, range(sys.maxunicode + 1)):
        if unicodedata.combining(unicodedata.normalize(apart, letter)[0]):
            assert "\u034f" in normalised(letter * 31, form), hex(ord(letter))


@pytest.mark.parametrize("name", ["Nguyễn", "ཧྐྵྨླྺྼྻྂ", "בְּרֵאשִׁ֖ית", "👩🏽‍🚀", "क्षत्रिय"])
def test_real_names_keep_their_marks(name):
    typed = unicodedata.normalize("NFD", name)
    assert TypeAdapter(Name).validate_python(typed) == unicodedata.normalize("NFC", name)

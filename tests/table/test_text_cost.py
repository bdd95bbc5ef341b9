"""Cleaning text takes time in step with its length."""

import sys
import unicodedata
from itertools import groupby

import pytest
from pydantic import TypeAdapter

from games.rules.text import Name, Story, normalised

# Out of order, so that normalising has to sort them.
MARKS = "\u0301\u0316"


@pytest.fixture
def runs(monkeypatch):
    """The length of each run of marks that was given to the normaliser."""
    seen, normalize = [0], unicodedata.normalize

    def watched(form, text):
        marked = groupby(text, lambda letter: bool(unicodedata.combining(letter)))
        seen.extend(len([*run]) for is_mark, run in marked if is_mark)
        return normalize(form, text[:1000])

    monkeypatch.setattr(unicodedata, "normalize", watched)
    return seen


@pytest.mark.parametrize(("kind", "marks"), [(Name, 62_000), (Story, 1_900)])
def test_a_pile_of_marks_is_cut_before_it_is_sorted(runs, kind, marks):
    TypeAdapter(kind).validate_python("a" + MARKS * marks)
    assert max(runs) == 30


@pytest.mark.parametrize("form", ["NFC", "NFKC"])
def test_no_letter_gets_round_that_by_turning_into_a_mark(form):
    apart = form.replace("C", "D")
    for letter in map(chr, range(sys.maxunicode + 1)):
        if unicodedata.combining(unicodedata.normalize(apart, letter)[0]):
            assert len(normalised(letter * 200, form)) <= 60, hex(ord(letter))


@pytest.mark.parametrize("name", ["Nguyễn", "ཧྐྵྨླྺྼྻྂ", "בְּרֵאשִׁ֖ית", "👩🏽‍🚀", "क्षत्रिय"])
def test_real_names_keep_their_marks(name):
    typed = unicodedata.normalize("NFD", name)
    assert TypeAdapter(Name).validate_python(typed) == unicodedata.normalize("NFC", name)

import json
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.engine.dice import Dice, FacesNeeded
from games.engine.refusal import Refusal
from games.tools.rules import notation
from tests.cases.notation import answer
from tests.support.server import CHECKOUT

CASES = json.loads((CHECKOUT / "tests/cases/notation.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["input"]["text"])
def test_the_worked_cases(case):
    assert answer(case["input"]) == case["expect"]


@pytest.mark.parametrize(
    ("text", "reading", "label"),
    [
        ("2 D 6 + 3", "2d6 + 3", ""),
        ("２ｄ６＋３", "2d6 + 3", ""),
        ("٢d٦ – 1", "2d6 − 1", ""),
        ("5d6 ≥ 5", "5d6>=5", ""),
        ("!r d% ÷ 2", "1d100 ÷ 2", ""),
        ("/rd20", "1d20", ""),
        ("4dFkh2", "4dFkh2", ""),
        ("4d6 kh r1", "4d6r1kh1", ""),
        ("4d6dh", "4d6dh1", ""),
        ("-(d4*-2)", "−(1d4 × −2)", ""),
        ("d20adv+5", "2d20kh1 + 5", ""),
        ("d20+1d4 Disadvantage Bless", "2d20kl1 + 1d4", "Bless"),
        ("d20 rod of Dr Koda", "1d20", "rod of Dr Koda"),
        ("d20 damage", "1d20", "damage"),
        ("d20 advance", "1d20", "advance"),
        ("d20 disarm half-orc!", "1d20", "disarm half-orc!"),
        ("d20+5 2nd try", "1d20 + 5", "2nd try"),
        ("d20 round 2 vs DC 15", "1d20", "round 2 vs DC 15"),
        ("d20 ليلى 🐺", "1d20", "ليلى 🐺"),
        ("d20 bow # 1d8+2 adv", "1d20", "bow 1d8+2 adv"),
    ],
)
def test_text_is_read_one_way(text, reading, label):
    formula = notation.read(text)
    assert (str(formula), formula.label) == (reading, label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5d6>4", "Use >="),
        ("4d6r<2", "Use <="),
        ("d20 stealth +5", "label with dice or arithmetic"),
        ("d20 +str", "label with dice or arithmetic"),
        ("d8 fire and d6 cold", "label with dice or arithmetic"),
        ("4d6 stats kh3", "label with dice or arithmetic"),
        ("4d6 drop lowest", "label with dice or arithmetic"),
        ("2d6 x2", "label with dice or arithmetic"),
        ("d6 .5", "label with dice or arithmetic"),
        ("d20 sneak with advantage", "straight after the dice"),
        ("d6²", "cannot be read"),
        ("2d6fire", "cannot be read"),
        ("d2 0", "“0” cannot come after “d2”"),
        ("4d6d1", "“d1” cannot come after"),
        ("d20+5>=15", "counts dice"),
        ("d20+", "stops short"),
        ("(d20", "brackets"),
        ("3d6!!", "only one !"),
        ("2d20 adv", "single plain d20"),
        ("d20 adv dis", "once"),
        ("2d6kh3", "too few dice"),
        ("2d6dl2", "too few dice"),
        ("2d6k0", "no dice"),
        ("0d6", "no dice"),
        ("20", "no dice"),
        ("d0", "at least one side"),
        ("d1001", "1,000 sides"),
        ("60d6+41d6", "100 in one roll"),
        ("d6 " + "a" * 198, "200 characters"),
        ("d6r<=6", "never stop"),
        ("d2r1!", "never stop"),
        ("d6/(2-2)", "divides by zero"),
    ],
)
def test_a_refusal_names_its_cause_before_any_die_is_rolled(text, cause):
    with pytest.raises(Refusal) as caught:
        notation.read(text)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6!+d4", [6, 2, 6, 1, 3], 18),
        ("2d6r1!", [1, 6, 4, 1, 2], 12),
        ("2d6ro1", [1, 1, 1, 5], 6),
        ("3d6!kh2", [6, 1, 2, 5], 11),
        ("4d6dl1<=2", [1, 2, 2, 5], 2),
        ("(d4-8)/2", [1], -4),
        ("2+d6*3-1-1", [2], 6),
    ],
)
def test_a_pool_is_rolled_then_rerolled_exploded_kept_and_counted(text, faces, total):
    dice = Dice(None, faces)
    assert notation.total(notation.read(text), dice) == total
    dice.check_all_used()


def test_real_dice_are_asked_for_a_handful_at_a_time():
    with pytest.raises(FacesNeeded) as need:
        notation.total(notation.read("4d6r1 stats"), Dice(None, [1, 1, 3, 4]))
    assert need.value.args == (2, 6, "stats")


PIECES = [*"0126dDfkhlro!%()+-*/<>=# ", "20", "d6", "100d", "adv", "dis", ">=", "<=", "−", "²"]
RULES = st.sampled_from(["", "!", "r1", "ro<=2", "r>=2", "kh2", "dl", ">=2"])
POOLS = st.builds("{}d{}{}{}".format, st.integers(0, 60), st.sampled_from("1268F%"), RULES, RULES)
FORMULAS = st.recursive(
    POOLS | st.integers(0, 9).map(str),
    lambda inner: st.builds("({}){}{}".format, inner, st.sampled_from("+-*/"), inner),
    max_leaves=4,
)


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join) | FORMULAS, st.booleans())
@example("-" * 198 + "d6", True)
@example("(" * 99 + "d6" + ")" * 99, True)
@example("9" * 190 + "*d6", True)
@example("100d2!", True)
@example("d1000r<=999", False)
@example("d6/(d2-1)", False)
def test_no_text_crashes_or_hangs_even_on_the_worst_luck(text, highest):
    dice = Dice(lambda sides: sides if highest else 1)
    try:
        formula = notation.read(text)
        assert isinstance(notation.total(formula, dice), int)
    except Refusal:
        pass
    else:
        if len(reading := str(formula)) <= 200:
            assert notation.read(reading).steps == formula.steps
    assert len(dice.faces) <= 500


def test_the_parser_is_not_loaded_until_a_roll_is_typed():
    program = (
        "import sys, django; django.setup(); import games.tools.registration; "
        "sys.exit('lark' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=CHECKOUT).returncode == 0

import re

from markdown_it import MarkdownIt

from tests.games.zero.evening import SHEET
from tests.support.sitting import SCREEN, words

RECAPS = ("recap/1/", "recap/1.md")


def markdown(game):
    return MarkdownIt().render(game.page("Tom", "recap/1.md"))


def test_a_corrected_roll_is_listed_once_in_its_place_and_in_its_final_form(game):
    game.roll("Tom", 5, 3, 4)
    roll = game.roll("Mara", 5, 3, 4)
    game.on("Priya", "zero.depart", fate="sea")
    for difficulty in (2, 1, 2):
        game.tap("Sam", "zero.correct", roll=roll, difficulty=difficulty)
    for path in RECAPS:
        results = game.reads("Tom", path).partition("How it went")[2]
        assert re.findall(r"(\w+) rolls Agility: 1 star, needing (\d)", results) == [
            ("Odo", "1"),
            ("Wren", "2"),
        ]
        assert results.index("Wren rolls") < results.index("Vesna sailed")


def test_a_roll_stands_again_when_its_correction_is_undone(game):
    roll = game.roll("Mara", 5, 3, 4)
    game.tap("Sam", "table.undo", entry=game.tap("Sam", "zero.correct", roll=roll, difficulty=2))
    assert re.findall(r"needing (\d)", game.reads("Tom", "recap/1/")) == ["1"]


def test_in_markdown_each_note_stands_apart(game):
    game.roll("Mara", 1, 1, 4, power=1)
    notes = re.findall(r"<li>([^<]+)</li>", markdown(game))
    assert notes == ["1 Power Point gave 1 star.", "The pair of 1s makes a bad twist."]


def test_a_prompt_looks_like_a_question_and_its_story_like_the_answer(game):
    game.tap("Sam", "zero.start_exercise", kind="wheel", prompt="Why is *{name}* wet?")
    game.write("Mara", "Rain.\n# Lots")
    game.step("zero.close_exercise")
    assert (
        "<p><em>Why is *Odo* wet?</em></p>\n"
        "<blockquote>\n<p>Rain.</p>\n<p># Lots (Mara)</p>\n</blockquote>"
    ) in markdown(game)
    asked, answered = re.search(
        r"(<dt.*?)(<dd.*?</dd>)", game.page("Tom", RECAPS[0]), re.S
    ).groups()
    assert (words(asked), words(answered)) == ("Why is *Odo* wet?", "Rain. # Lots (Mara)")


def test_the_buttons_for_earlier_games_tell_them_apart(game):
    game.play_again()
    game.tap("Mara", "zero.create", name="Fenn", **SHEET)
    game.play_again()
    game.play_again()
    page = game.reads(SCREEN, f"recap/{game.snapshot.game.number}/")
    assert (
        "Earlier at this table Zero Commitment Game 3 · Zero Commitment"
        " Fenn Game 2 · Zero Commitment Wren, Odo and Vesna Game 1 · Zero Commitment"
    ) in page


def test_printed_characters_have_their_spells(game):
    game.on("Mara", "zero.learn", name="Spark")
    game.on("Mara", "zero.learn", name="Stop the tide", complex=True)
    printed = game.reads("Sam", "recap/1/?characters")
    assert "Spells: Spark (simple) and Stop the tide (complex)." in printed


def test_a_change_of_fate_reads_as_one(game):
    for fate in ("sea", "retired"):
        game.on("Mara", "zero.depart", fate=fate)
    for path in RECAPS:
        told, _, results = game.reads("Tom", path).partition("How it went")
        assert "sailed" not in told
        assert "Instead, Wren retired in comfort." in results

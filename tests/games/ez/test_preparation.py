from games.ez.rules.premises import ready_made
from tests.games.ez.premises import edit, run_own, write
from tests.support.sitting import SCREEN


def test_eight_premises_in_eight_genres_are_ready_to_run():
    premises = ready_made().values()
    assert len({each.told.genre for each in premises}) == 8
    for each in premises:
        assert each.told.setting
        assert each.secret.problem
        assert "{left}" in " ".join(each.told.together)
        assert "{right}" in " ".join(each.told.together)
        assert "{" not in " ".join(each.told.alone)


def test_the_problem_is_hidden_until_the_gm_reveals_it(story):
    assert "mail car" in story.page("Sam")
    for viewer in ("Mara", SCREEN):
        assert "mail car" not in story.page(viewer) + story.page(viewer, "recap/1.md")
    assert "no central problem" in story.refused("Mara", "ez.reveal")
    story.tap("Sam", "ez.reveal")
    assert "mail car" in story.page(SCREEN)
    assert "Dragan" not in story.page("Mara")


def test_a_new_gm_inherits_no_secrets_and_the_author_can_still_reveal(story):
    story.tap("Sam", "table.hand_over", seat=story.seat("Mara"))
    assert "mail car" not in story.page("Mara") + story.page("Mara", "as/1/")
    assert "private" in story.refused("Mara", "ez.reveal", acting_for="Sam")
    story.tap("Sam", "ez.reveal")
    assert "mail car" in story.page("Mara")


def test_a_gm_writes_reuses_and_deletes_a_premise(table):
    key = run_own(table)
    assert table.state.premise.together == ("Why do you envy {left}?", "What do you owe {right}?")
    table.tap("Sam", "table.start_game", kind="ez", after=1)
    table.tap("Sam", "ez.choose", premise=key, own=True)
    table.tap("Sam", "stories.delete", key=key)
    assert "no longer" in table.refused("Sam", "ez.choose", premise=key, own=True)
    assert "The yeast has escaped." in table.page("Sam")


def test_a_saved_premise_follows_its_author_to_a_new_table_and_nobody_else(table):
    write(table)
    for name, has_it in (("Sam", True), ("Mara", False)):
        page = table.client(name).post("/new/", {"kind": "ez"}, follow=True).text
        assert ("Moon Bakers" in page) is has_it


def test_a_half_written_premise_can_be_played(table):
    run_own(table, title="", name_question="", specialty_question=" ")
    table.tap("Sam", "ez.start")
    for words in ("An untitled story", "What is your name?", "count on you for?"):
        assert words in table.reads("Mara")


def test_a_ready_made_premise_asks_for_the_name_alone():
    assert not [each for each in ready_made().values() if " and " in each.told.name_question]


def answer_and_go_back(table, answer="A stolen mink"):
    start = table.tap("Sam", "ez.start")
    table.tap("Mara", "ez.answer", question="1.2", answer=answer)
    table.tap("Sam", "table.undo", entry=start)


def test_answers_do_not_pass_to_another_premise_and_come_back_with_their_own(table):
    table.tap("Sam", "ez.choose", premise="heist")
    answer_and_go_back(table)
    table.tap("Sam", "ez.choose", premise="space")
    assert table.state.cast[2].answers == {}
    table.tap("Sam", "ez.choose", premise="heist")
    assert table.state.cast[2].answers == {"1.2": "A stolen mink"}


def test_nor_to_one_that_an_undo_brings_back(table):
    table.tap("Sam", "ez.choose", premise="space")
    answer_and_go_back(table, "My creditors")
    chosen = table.tap("Sam", "ez.choose", premise="heist")
    answer_and_go_back(table)
    table.tap("Sam", "table.undo", entry=chosen)
    table.tap("Sam", "ez.start")
    assert "Tern Station" in table.page("Mara")
    assert "stolen mink" not in table.page("Mara")


def test_an_answer_follows_its_question_when_an_edit_moves_it(table):
    key = run_own(table)
    answer_and_go_back(table)
    edit(table, key, alone="Why bread?\nWhy the moon?")
    table.tap("Sam", "ez.start")
    assert table.state.cast[2].answers == {"1.3": "A stolen mink"}

from games.rules.ez.premises import ready_made
from tests.support.sitting import SCREEN

OWN = {
    "title": "Moon Bakers",
    "setting": "A bakery on the moon.",
    "problem": "The yeast has escaped.",
    "name_question": "Who are you?",
    "specialty_question": "What do you bake?",
    "alone": "Why the moon?\n\n",
    "together": "Why do you envy { LEFT }?\nWhat do you owe {right}?",
}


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
    assert "Inspector Voss" not in story.page("Mara")


def test_a_new_gm_inherits_no_secrets_and_the_author_can_still_reveal(story):
    story.tap("Sam", "table.hand_over", seat=story.seat("Mara"))
    assert "mail car" not in story.page("Mara") + story.page("Mara", "as/1/")
    assert "private" in story.refused("Mara", "ez.reveal", acting_for="Sam")
    story.tap("Sam", "ez.reveal")
    assert "mail car" in story.page("Mara")


def test_a_gm_writes_saves_reuses_and_forgets_a_premise(table):
    table.tap("Sam", "ez.write", **OWN, save=True)
    assert table.state.premise.together == ("Why do you envy {left}?", "What do you owe {right}?")
    table.tap("Sam", "table.start_game", kind="ez", after=1)
    table.tap("Sam", "ez.choose", premise="Moon Bakers", own=True)
    assert table.state.secrets[1].problem == "The yeast has escaped."
    table.tap("Sam", "ez.forget", premise="Moon Bakers")
    assert "no longer" in table.refused("Sam", "ez.choose", premise="Moon Bakers", own=True)


def test_a_saved_premise_follows_its_author_to_a_new_table_and_nobody_else(table):
    table.tap("Sam", "ez.write", **OWN, save=True)
    for name, has_it in (("Sam", True), ("Mara", False)):
        page = table.client(name).post("/new/", {"kind": "ez"}, follow=True).text
        assert ("Moon Bakers" in page) is has_it


def test_a_premise_needs_a_specialty_question_and_not_too_many_others(table):
    refusal = table.refused("Sam", "ez.write", **OWN | {"specialty_question": " "})
    assert refusal == "The specialty question cannot be empty."
    assert "9 questions" in table.refused("Sam", "ez.write", **OWN | {"alone": "Why?\n" * 9})

"""Premises of the GM's own."""

from games.ez.rules.premises import ADVENTURES, SAVED, HiddenNotes
from games.models import TableKeepsake
from games.table.commit import loading

OWN = {
    "title": "Moon Bakers",
    "problem": "The yeast has escaped.",
    "alone": "Why the moon?\n\n",
    "together": "Why do you envy { LEFT }?\nWhat do you owe {right}?",
}


def shelf(table, name="Sam"):
    return ADVENTURES.own(table.snapshot.keepsakes, table.seat(name))


def edit(table, key, **fields):
    for name, value in fields.items():
        section = "secret" if name in HiddenNotes.model_fields else "told"
        table.tap("Sam", "stories.write", key=key, at=f"{section}/{name}", value=value)


def write(table, **fields):
    """Write one in the editor, and return its key."""
    table.tap("Sam", "stories.new")
    key = next(iter(shelf(table)))
    edit(table, key, **OWN | fields)
    return key


def run_own(table, **fields):
    key = write(table, **fields)
    table.tap("Sam", "ez.choose", premise=key, own=True)
    return key


def saved_by_format_1(table, title, premise):
    """Format 1 kept a premise under its title, at one table, with no scenes."""
    told = (
        f'"title":"{title}","genre":"Farce","setting":"The moon.","premise":"{premise}",'
        '"name_question":"Who?","specialty_question":"What do you bake?",'
        '"alone":["Why?"],"together":["Why {left}?"]'
    )
    TableKeepsake.objects.create(
        table_id=table.snapshot.table.id,
        number=table.snapshot.revision,
        kind=SAVED,
        key=title,
        owner=table.seat("Sam"),
        json=f'{{"told":{{{told}}},"secret":{{"problem":"Yeast!","notes":"Ovens"}}}}',
    )
    read_again(table)


def read_again(table):
    """After a change to its rows that did not pass through the gate."""
    table._known = loading.current(table.snapshot.table.id)

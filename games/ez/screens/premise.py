"""Choosing and writing a premise, and the GM's hidden notes on it."""

from typing import NamedTuple

from games.engine.regions import Layout, Leaf, Panel, Region
from games.engine.view_context import ViewContext
from games.ez.rules.premises import SAVED, Draft, HiddenNotes, Premise, blank, ready_made, saved
from games.ez.rules.preparation import Choose, Note, saved_copy
from games.ez.rules.questions import Start
from games.ez.rules.state import Ez
from games.ez.rules.story import Reveal

# Fetches what the GM has saved at other tables, when it appears and when they come back to it.
_FETCH = Leaf("fetch-saved", "games/ez/premise.html:fetch_saved")
_NO_NOTES = HiddenNotes()


class Choice(NamedTuple):
    key: str
    own: bool
    premise: Premise
    chosen: bool


class LibraryView(NamedTuple):
    choices: tuple[Choice, ...]
    has_chosen: bool


class EditorView(NamedTuple):
    draft: Draft
    # It is tonight's premise, and not a new one.
    editing: bool = False
    is_saved: bool = False


class NotesView(NamedTuple):
    hidden: HiddenNotes
    may_edit: bool
    may_reveal: bool
    is_saved: bool


class PlayerOption(NamedTuple):
    seat: int
    name: str


def call_players(context: ViewContext) -> tuple[Region, ...]:
    needed = context.viewer.is_gm and not context.party.players
    return (Leaf("call-players", "games/table/invite.html:nobody"),) if needed else ()


def hidden_notes(state: Ez, context: ViewContext) -> tuple[Region, ...]:
    """The viewer's own hidden problem and notes, if they are the GM or have prepared any."""
    viewer = context.viewer
    own = state.secrets.get(viewer.seat or 0) if viewer.seat == viewer.reader else None
    if own is None and not viewer.is_gm:
        return ()
    is_saved = viewer.seat in state.saved_as
    may_edit, may_reveal = not Note.why_not(state, viewer), not Reveal.why_not(state, viewer)
    view = NotesView(own or _NO_NOTES, may_edit, may_reveal, is_saved)
    leaf = Leaf("secret", "games/ez/premise.html:hidden_notes", view)
    return (leaf, _FETCH) if may_edit and (is_saved or state.phase == "preparing") else (leaf,)


def layout(state: Ez, context: ViewContext) -> Layout:
    told = Leaf("premise", "games/ez/premise.html:told", state.premise)
    if Choose.why_not(state, context.viewer):
        primer = Leaf("primer", "games/ez/premise.html:primer", False)
        return Layout(stage=(told, primer), gathering=True)
    gm, keepsakes = context.party.chair, context.keepsakes_of(SAVED)
    copy = saved_copy(state, keepsakes, gm)
    choices = [
        Choice(key, True, each.told, bool(copy and key == copy[0]))
        for key, each in saved(keepsakes).items()
    ]
    choices += [
        Choice(key, False, each.told, not copy and each.told == state.premise)
        for key, each in ready_made().items()
    ]
    view = LibraryView(tuple(choices), state.premise is not None)
    library = Leaf("library", "games/ez/premise.html:library", view)
    new = Leaf("new", "games/ez/premise.html:editor", EditorView(state.drafts.get(gm) or blank()))
    write = Panel("ez-write", "Write a premise", (new,))
    if state.premise is None or Start.why_not(state, context.viewer):
        return Layout(
            (library, _FETCH), dock=call_players(context), panels=(write,), gathering=True
        )
    draft = Draft.of(state.premise, state.secrets.get(gm, _NO_NOTES))
    edit = Leaf("edit", "games/ez/premise.html:editor", EditorView(draft, True, copy is not None))
    players = tuple(PlayerOption(each.seat, each.name) for each in context.party.players)
    return Layout(
        stage=(told, *hidden_notes(state, context), library),
        dock=(*call_players(context), Leaf("start", "games/ez/questions.html:start", players)),
        panels=(write, Panel("ez-edit", "Edit", (edit,))),
        gathering=True,
    )

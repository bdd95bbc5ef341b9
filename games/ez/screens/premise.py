"""Choosing a premise, and the GM's hidden notes on it."""

from typing import NamedTuple

from games.engine.regions import Layout, Leaf, Region
from games.engine.view_context import ViewContext
from games.ez.rules.premises import ADVENTURES, HiddenNotes, Premise, ready_made
from games.ez.rules.preparation import Choose, Note, saved_copy, secret_of
from games.ez.rules.questions import Start
from games.ez.rules.state import Ez
from games.ez.rules.story import Reveal
from games.stories.screens.places import editor_url, newest_url

# Fetches what the GM has saved at other tables, when it appears and when they come back to it.
_FETCH = Leaf("fetch-saved", "games/ez/premise.html:fetch_saved")
_REVEAL = Leaf("reveal", "games/ez/premise.html:reveal")
_NO_NOTES = HiddenNotes()


class Choice(NamedTuple):
    key: str
    own: bool
    premise: Premise
    chosen: bool


class LibraryView(NamedTuple):
    choices: tuple[Choice, ...]
    has_chosen: bool
    # Tonight's premise in the editor, if it is one of the GM's own.
    editor: str
    # Leads to the editor of an adventure that has just been made.
    newest: str
    has_draft: bool


class NotesView(NamedTuple):
    hidden: HiddenNotes
    may_edit: bool
    is_saved: bool


class PlayerOption(NamedTuple):
    seat: int
    name: str


def call_players(context: ViewContext) -> tuple[Region, ...]:
    needed = context.viewer.is_gm and not context.party.players
    return (Leaf("call-players", "games/table/invite.html:nobody"),) if needed else ()


def _own_secret(state: Ez, context: ViewContext) -> HiddenNotes | None:
    seat = context.viewer.seat
    is_own = seat == context.viewer.reader
    return secret_of(state, context.keepsakes, seat) if seat and is_own else None


def hidden_notes(state: Ez, context: ViewContext, covered: bool = True) -> tuple[Region, ...]:
    """The viewer's own hidden problem and notes, if they are the GM or have prepared any."""
    viewer, own = context.viewer, _own_secret(state, context)
    if own is None and not viewer.is_gm:
        return ()
    is_saved, may_edit = viewer.seat in state.saved_as, not Note.why_not(state, viewer)
    macro = "games/ez/premise.html:" + ("covered_notes" if covered else "notes")
    leaf = Leaf("secret", macro, NotesView(own or _NO_NOTES, may_edit, is_saved))
    return (leaf, _FETCH) if may_edit and (is_saved or state.phase == "preparing") else (leaf,)


def reveal(state: Ez, context: ViewContext) -> tuple[Region, ...]:
    own = _own_secret(state, context)
    if not own or Reveal.why_not(state, context.viewer) or Reveal.problem_error(state, own):
        return ()
    return (_REVEAL,)


def _told(premise: Premise | None) -> Leaf:
    return Leaf("premise", "games/ez/premise.html:told", premise)


def layout(state: Ez, context: ViewContext) -> Layout:
    if Choose.why_not(state, context.viewer):
        primer = Leaf("primer", "games/ez/premise.html:primer", False)
        return Layout(stage=(_told(state.premise), primer), gathering=True)
    gm = context.party.chair
    ref, copy = saved_copy(state, context.keepsakes, gm) or (None, None)
    choices = [
        Choice(key, True, each.told.for_play(), bool(ref and key == ref.key))
        for key, each in ADVENTURES.own(context.keepsakes, gm).items()
    ]
    choices += [
        Choice(key, False, each.told, not copy and each.told == state.premise)
        for key, each in ready_made().items()
    ]
    view = LibraryView(
        tuple(choices),
        state.premise is not None,
        editor_url(context.base, ref) if ref else "",
        newest_url(context.base),
        gm in state.drafts,
    )
    library = Leaf("library", "games/ez/premise.html:library", view)
    if Start.why_not(state, context.viewer):
        return Layout((library, _FETCH), dock=call_players(context), gathering=True)
    told = _told(copy.told.for_play() if copy else state.premise)
    players = tuple(PlayerOption(each.seat, each.name) for each in context.party.players)
    return Layout(
        stage=(told, *hidden_notes(state, context), library),
        dock=(*call_players(context), Leaf("start", "games/ez/questions.html:start", players)),
        gathering=True,
    )

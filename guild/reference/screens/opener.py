"""Puts the reference within reach of a live page: its script, and the dialogs that it opens."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from msgspec.structs import replace

from games.engine.regions import Layout, Leaf, Link
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot

P = ParamSpec("P")
View = Callable[Concatenate[Snapshot, ViewContext, P], Layout]

# The script opens this over the page. Followed as a link, it is a page of its own.
LINK = Link("reference", "Look up", "search")


def with_reference(view: View[P]) -> View[P]:
    def drawn(
        snapshot: Snapshot, context: ViewContext, /, *args: P.args, **kwargs: P.kwargs
    ) -> Layout:
        layout = view(snapshot, context, *args, **kwargs)
        if context.viewer.is_screen:
            return layout
        opener = Leaf("reference", "guild/reference/opener.html:opener", context.base)
        return replace(layout, side=(*layout.side, opener))

    return drawn

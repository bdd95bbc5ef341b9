"""What showing adds to the Pictures panel."""

from collections.abc import Hashable

from games.engine.regions import Region
from games.engine.view_context import ViewContext
from games.table.commit.snapshot import Snapshot


def above(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    return ()


def buttons(snapshot: Snapshot, context: ViewContext, key: str) -> Hashable:
    return key if context.viewer.is_gm else None


def below(snapshot: Snapshot, context: ViewContext) -> tuple[Region, ...]:
    return ()

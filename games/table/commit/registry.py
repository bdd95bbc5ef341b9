"""What can be played, sent and shown on this server. `config` fills it in at start-up."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from games.engine.audience import check_declared
from games.engine.commands import Move
from games.engine.people import Party, Viewer
from games.engine.regions import Layout, Link
from games.engine.ruleset import RuleSet
from games.engine.view_context import ViewContext
from games.table.commit.action import Action, ActionContext, C
from games.table.commit.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class Page:
    """A live page beside the table's main one, at `<base><name>/`."""

    name: str
    title: str
    # Given what `fetch` found or, without one, the query string. Never touches the database.
    view: Callable[[Snapshot, ViewContext, Any], Layout]
    # Reads what is too large for the snapshot, once a revision. A `Refusal` is shown as the page.
    fetch: Callable[[Snapshot, Viewer, Mapping[str, str]], Any] | None = None
    # The kind of table that has it; every kind if empty.
    kind: str = ""


@dataclass(frozen=True, eq=False)
class Campaign(Generic[C]):
    """Play that lasts for many games and keeps models of its own."""

    # Also the name of its manual page.
    key: str
    title: str
    blurb: str
    # Its path among the static files. The main page goes without it while a game is open.
    stylesheet: str
    # What every action at its tables is given.
    context_class: type[C]
    # Create its rows for a new table.
    found: Callable[[ActionContext], None]
    # Read its state, as an immutable value, given a table's id and `ActionContext.unchanged` or
    # None. It becomes `Snapshot.campaign`.
    load: Callable[[int, Any], Any]
    # Follow a change to the seats or the chair. The context still has the party as it was.
    reseat: Callable[[C, Party], None]
    # Without a GM, any established member can let somebody back into their seat.
    has_gm: Callable[[Snapshot], bool]
    # Once it is, a newcomer has to be let in by an established member.
    is_founded: Callable[[Snapshot], bool]
    # Its part of the main page, which follows the open game's if there is one.
    view: Callable[[Snapshot, ViewContext], Layout]
    # Its pages, for the menu of every screen.
    links: Callable[[Snapshot, ViewContext], tuple[Link, ...]]


@dataclass
class Registry:
    # What a table can be made for, in the order that the home page offers it.
    offered: dict[str, RuleSet[Any] | Campaign[Any]] = field(default_factory=dict)
    rule_sets: dict[str, RuleSet[Any]] = field(default_factory=dict)
    commands: dict[str, type[Move[Any]] | type[Action[Any]]] = field(default_factory=dict)
    # The rule set or campaign that each command belongs to, if any.
    owners: dict[str, RuleSet[Any] | Campaign[Any]] = field(default_factory=dict)
    pages: dict[str, Page] = field(default_factory=dict)
    # What every screen has beside the tools, where it takes more than their state to draw.
    extras: list[Callable[[Snapshot, ViewContext], Layout]] = field(default_factory=list)

    def add_commands(
        self,
        commands: Iterable[type[Move[Any]] | type[Action[Any]]],
        owner: RuleSet[Any] | Campaign[Any] | None = None,
    ) -> None:
        for command in commands:
            if self.commands.setdefault(command.op, command) is not command:
                raise ValueError(f"Two commands are called {command.op}.")
            if owner:
                self.owners[command.op] = owner

    def add_rules(self, rules: RuleSet[Any]) -> None:
        check_declared(rules.state)
        self.rule_sets[rules.key] = rules
        self.add_commands(rules.moves, rules)

    def add_game(self, rules: RuleSet[Any]) -> None:
        self.add_rules(rules)
        self.offered[rules.key] = rules

    def add_campaign(self, campaign: Campaign[Any], actions: Iterable[type[Action[Any]]]) -> None:
        self.add_commands(actions, campaign)
        self.offered[campaign.key] = campaign

    def add_pages(self, pages: Iterable[Page]) -> None:
        self.pages |= {page.name: page for page in pages}

    def campaign(self, kind: str) -> Campaign[Any] | None:
        offer = self.offered.get(kind)
        return offer if isinstance(offer, Campaign) else None

    def has_gm(self, snapshot: Snapshot) -> bool:
        campaign = self.campaign(snapshot.table.kind)
        return campaign is None or campaign.has_gm(snapshot)


REGISTRY = Registry()

"""What the Guild adds to the shelf and the editor of adventures."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from games.engine.regions import Leaf, Region
from games.stories.screens.hooks import Choice, Hooks, Shelved
from games.stories.screens.places import newest_url
from games.table.commit.snapshot import Snapshot
from guild.adventure.rules.briefing import Briefing
from guild.campaign.selectors.state import guild_of
from guild.fifth_edition import library
from guild.fifth_edition.srd import ABILITIES, ALIGNMENTS
from guild.fifth_edition.vocabulary.entries import Monster
from guild.noticeboard.rules import difficulty, plans
from guild.noticeboard.rules.drafting_parts import parts
from guild.noticeboard.rules.outline import Find, FoeGroup, JobCard, Temptation, Trap
from guild.noticeboard.screens import board
from guild.noticeboard.screens.briefing import party_so_far
from guild.noticeboard.screens.gauge import gauge, perils, trap_line
from guild.reference.rules.captions import challenge


@lru_cache(maxsize=16)
def _monsters(homebrew: tuple[tuple[str, str], ...]) -> tuple[Choice, ...]:
    found = library.every("monster", Monster, dict(homebrew))
    ordered = sorted(found, key=lambda each: (each[1].cr, each[1].name))
    return tuple(Choice(key, each.name, f"Challenge {challenge(each.cr)}") for key, each in ordered)


def _monster_choices(snapshot: Snapshot) -> tuple[Choice, ...]:
    return _monsters(tuple(library.homebrew_in(snapshot.keepsakes).items()))


def _restrictions(snapshot: Snapshot) -> list[Choice]:
    tables = guild_of(snapshot).rookie_tables
    groups: dict[str, Iterable[str]] = {
        "Alignments": ALIGNMENTS,
        "Races": (row.facts.name for row in tables.races),
        "Classes": (row.facts.name for row in tables.classes),
    }
    return [Choice(name, name, group) for group, names in groups.items() for name in names]


def _remarks(shelved: Shelved, card: JobCard) -> dict[str, Sequence[str]]:
    """For the party that is gathering, if this is the posted job; or else for a typical one."""
    guild, rating = guild_of(shelved.snapshot), shelved.outline.briefing.rating
    posted = guild.adventure and guild.adventure.outline_for(shelved.context.viewer.reader)
    sent = party_so_far(guild) if posted == shelved.ref else ()
    party = sent or difficulty.usual_party(rating)
    whom = "the party" if sent else f"four characters of level {rating}"
    homebrew = library.homebrew_in(shelved.snapshot.keepsakes)
    fight = gauge(difficulty.squads_of(card.foes, homebrew), party)
    foes = (
        [f"{fight.band} for {whom}. {fight.cost}", *(p.text for p in fight.perils)] if fight else []
    )
    return {"foes": foes, "traps": [each.text for each in perils((), party, card.traps)]}


def _buttons(shelved: Shelved) -> tuple[Region, ...]:
    view = board.post_view(*shelved)
    return (Leaf(f"{shelved.id}-post", "guild/noticeboard/board.html:post", view),) if view else ()


EDITING = Hooks(
    label=lambda outline: f"Challenge rating {outline.briefing.rating}",
    buttons=_buttons,
    makers=lambda snapshot, context: board.drafting(snapshot, context, newest_url(context.base)),
    choices={
        (FoeGroup, "monster"): _monster_choices,
        (Trap, "save"): lambda snapshot: [Choice(*each) for each in ABILITIES.items()],
        (Briefing, "barred"): _restrictions,
    },
    suggestions={
        (Temptation, "responsibility"): lambda snapshot: [
            card.name for card in guild_of(snapshot).responsibilities.cards
        ]
    },
    wording={
        FoeGroup: lambda foe: (foe.name and f"Called {foe.name}", "Hidden at first" * foe.hidden),
        Trap: lambda trap: (trap.notes, trap_line(trap)),
        Find: lambda find: (
            f"{find.worth:,} gold{' each' * (find.count > 1)}" if find.worth else "",
        ),
    },
    remarks=_remarks,
    maps=lambda: [plans.key(site) for site in parts().sites],
)

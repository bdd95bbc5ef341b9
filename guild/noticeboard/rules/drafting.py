"""Drafting a job for any rating: a site, a gang and an errand, as five scenes on one map."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from games.stories.rules.outline import Npc
from guild.adventure.rules.pay import PAY
from guild.noticeboard.rules import plans
from guild.noticeboard.rules.difficulty import dangers, squads_of, strain, usual_party
from guild.noticeboard.rules.drafting_parts import Errand, Gang, Site, parts
from guild.noticeboard.rules.outline import FoeGroup, JobOutline

T = TypeVar("T")
Roll = Callable[[int], int]
Fight = tuple[FoeGroup, ...]

# The strain that each fight aims for, and how far from it is as good.
GUARDS, FINALE, NEAR = 0.22, 0.55, 0.08
# The trap's average damage, as a share of a typical character's hit points.
TRAP = 0.35
# The share of the treasure that lies past the trap. The rest is in the lair.
BAIT = 0.25


def _pick(choices: Sequence[T], roll: Roll) -> T:
    return choices[roll(len(choices)) - 1]


@lru_cache(maxsize=1024)
def _is_survivable(monster: str, rating: int) -> bool:
    """Its blows are the same, however many there are of it and whoever is beside it."""
    squads = squads_of([FoeGroup(monster=monster)])
    return all(danger.luck for danger in dangers(squads, usual_party(rating)))


def _nearest(fights: Iterable[Fight], aim: float, rating: int) -> list[Fight]:
    """Those about as hard as `aim`, in which no average blow kills anybody outright."""
    party, misses = usual_party(rating), {}
    for fight in fights:
        if all(_is_survivable(group.monster, rating) for group in fight):
            misses[fight] = max(NEAR, abs(strain(squads_of(fight), party) - aim))
    least = min(misses.values())
    return [fight for fight, miss in misses.items() if miss == least]


def _rating_of(group: FoeGroup) -> float:
    return squads_of([group])[0].threat.rating


def _fights(gang: Gang, rating: int, roll: Roll) -> tuple[Fight, Fight]:
    """The guards, and the finale."""
    followers = [FoeGroup(monster=f"monster:{key}") for key in gang.followers]
    leaders = [FoeGroup(monster=f"monster:{key}", name=gang.leader.name) for key in gang.leaders]

    def squads(most: int, under: float) -> list[Fight]:
        kinds = [each for each in followers if _rating_of(each) < under]
        return [
            (each.model_copy(update={"count": n}),) for each in kinds for n in range(2, most + 1)
        ]

    # A leader much weaker than the party would fall before saying anything.
    worthy = [each for each in leaders if rating * 0.6 <= _rating_of(each) <= rating * 1.25 + 2]
    finales = [
        (leader, *escort)
        for leader in worthy or leaders[-1:]
        for escort in ((), *squads(5, _rating_of(leader)))
    ]
    finale = _pick(_nearest(finales, FINALE, rating), roll)
    guards = _pick(_nearest(squads(6, _rating_of(finale[0])), GUARDS, rating), roll)
    return guards, finale


def _scenes(
    site: Site, gang: Gang, errand: Errand, rating: int, roll: Roll
) -> list[dict[str, Any]]:
    guards, finale = _fights(gang, rating, roll)
    treasure = PAY.at(rating).treasure
    bait = round(treasure * BAIT)
    dice = max(1, round(usual_party(rating)[0].max_hp * TRAP / 3.5))
    trap = {"notice": _dc(rating) + 1, "dc": _dc(rating), "damage": f"{dice}d6"}
    return [
        {
            "aloud": [gang.sign],
            "notes": [site.way_in, "Ask who is in front, and who carries the light."],
        },
        {
            "aloud": [gang.guards],
            "notes": [
                gang.tactics,
                gang.bypass,
                site.ground,
                "If the party came in quietly, the guards are surprised. Any guard who gets away"
                " warns {leader}, and is there in the last scene.",
            ],
            "foes": guards,
        },
        {
            "notes": [
                "The description holds the clue. Anyone who asks about it notices the trap with"
                " no roll. Otherwise it is Perception, and whoever is in front sets it off."
            ],
            "traps": [site.trap.model_copy(update=trap)],
            "loot": [{"name": site.bait, "worth": bait}],
        },
        {
            "aloud": [errand.meeting],
            "notes": [
                errand.knows,
                "Kindness gets all of this with no roll; threats need DC {dc} Intimidation."
                " See that they learn it somehow, as it gives them a choice in the last scene.",
                "This is also where they can find out what {leader} wants.",
            ],
            "people": [errand.witness],
        },
        {
            "aloud": [errand.finale, gang.lair],
            "notes": [gang.terms, errand.choice, f"If it comes to a fight: {site.ground}"],
            "people": [gang.leader],
            "foes": finale,
            "loot": [{"name": site.treasure, "worth": treasure - bait}],
            "finale": True,
        },
    ]


def _dc(rating: int) -> int:
    return 12 + rating // 3


def _in_a_sentence(person: Npc) -> str:
    return person.name.replace("The ", "the ", 1)


def draft(rating: int, roll: Roll) -> JobOutline:
    """`roll(sides)` gives 1 to `sides`."""
    gang, errand = _pick(parts().gangs, roll), _pick(parts().errands, roll)
    plan = _pick(gang.sites, roll)
    site, prototype = parts().sites[plan], _pick(parts().prototypes, roll)
    words = {
        "dc": _dc(rating),
        "hard": _dc(rating) + 3,
        "site": _pick(site.names, roll),
        "gang": gang.name,
        "leader": _in_a_sentence(gang.leader),
        "witness": _in_a_sentence(errand.witness),
        "prize": errand.prize,
        "short_cut": site.short_cut,
        "treat": site.treat,
        "prototype": prototype.name,
    }

    def text(*paragraphs: str) -> str:
        return "\n\n".join(paragraphs).format_map(words)

    scenes = _scenes(site, gang, errand, rating, roll)
    for place, (scene, room, key) in enumerate(
        zip(scenes, site.rooms, plans.rooms(plan), strict=True), start=1
    ):
        scene.update(
            id=key,
            title=room.title,
            aloud=text(room.aloud, *scene.get("aloud", ())),
            notes=text(*scene["notes"]),
            picture=plans.key(plan),
            is_map=True,
            area=plans.area(plan, key),
            temptations=[
                {"responsibility": each.responsibility, "moment": text(each.moment)}
                for each in parts().temptations
                if each.scene == place
            ],
        )
    # The Appraiser's figure is more than the lair holds, so it takes the bait as well.
    figure = round(PAY.at(rating).treasure * (1 - BAIT / 2), -1)
    briefing = {
        "title": errand.title,
        "client": errand.client,
        "summary": text(errand.summary),
        "terms": f"Deadline: {errand.deadline}. Appraiser’s figure: {figure:,.0f} gold."
        f" Prototype: {prototype.name}. {prototype.does}",
    }
    notes = text(
        errand.truth,
        "The place is held by {gang}.",
        f"{gang.leader.name} leads them. {gang.leader.about}",
    )
    return JobOutline.model_validate(
        {"briefing": briefing | {"rating": rating}, "notes": notes, "scenes": scenes}
    )

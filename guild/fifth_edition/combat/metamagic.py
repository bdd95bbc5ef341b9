"""Effects that change the next spell that their holder casts."""

from guild.fifth_edition.combat.creatures import Creature
from guild.fifth_edition.combat.scene import Scene, Use, say
from guild.fifth_edition.effects import Running
from guild.fifth_edition.pools import Pool
from guild.fifth_edition.vocabulary import durations


def waiting(by: Creature, does: str) -> Running | None:
    return next((e for e in by.running if any(m.does == does for m in e.effect.modifiers)), None)


def _waiting(use: Use, does: str) -> Running | None:
    return waiting(use.by, does) if use.option.spell else None


def _use_up(use: Use, held: Running) -> None:
    del use.by.stored.lasting[held.key]
    use.by.refresh()


def _price(use: Use, held: Running) -> tuple[Pool | None, int]:
    pool = use.by.pools.get(held.entry.action[held.lasting.action].spends)
    return pool, max(1, use.values["slot"])


def can_twin(use: Use) -> bool:
    """For a spell that would otherwise take one target."""
    held = _waiting(use, "twin")
    if held is None or use.option.action.aim == "self":
        return False
    pool, cost = _price(use, held)
    return pool is None or pool.left >= cost


def twin(scene: Scene, use: Use) -> None:
    """Pay for the second target."""
    if held := _waiting(use, "twin"):
        pool, cost = _price(use, held)
        if pool:
            pool.spend(cost)
            line = scene.line(f"{use.id}:twin", use.by, use.by)
            say(line, f"{held.lasting.name} costs {cost}. {pool.name}: {pool.left} left.")
        _use_up(use, held)


def prolong(scene: Scene, use: Use) -> None:
    rounds = durations.rounds(use.lasts) or 0
    if durations.MINUTE <= rounds < durations.DAY and (held := _waiting(use, "prolong")):
        use.lasts = f"{min(2 * rounds, durations.DAY) // durations.MINUTE} minutes"
        line = scene.line(f"{use.id}:prolong", use.by, use.by)
        say(line, f"{held.lasting.name}: it lasts {use.lasts}.")
        _use_up(use, held)

"""The headline of what an order came to."""

from collections.abc import Sequence

from games.engine.reports import Tone
from games.engine.text import listing
from guild.fifth_edition.combat.creatures import Creature
from guild.fifth_edition.combat.scene import Scene, Use, called
from guild.fifth_edition.combat.stored import Line

_SINGLE = {
    "hit": "Hit",
    "critical": "Critical hit",
    "miss": "Miss",
    "undecided": "The GM decides",
    "saved": "Resisted",
    "failed": "It works",
    "spared": "No effect",
}
_LANDED = ("hit", "critical", "failed")


def _names(creatures: Sequence[Creature]) -> str:
    return listing(dict.fromkeys(map(called, creatures)))


def text(use: Use, actors: Sequence[Creature], targets: Sequence[Creature]) -> str:
    """Return "Wren attacks Goblin 1: Dagger." or "Pip casts Bless on Wren and Tom."."""
    option, several = use.option, len({called(each) for each in actors}) > 1
    others = _names([each for each in targets if not each.hidden and each not in actors])
    if use.by.hidden:
        return f"A hidden foe acts{f' on {others}' if others else ''}."
    who, ending = _names(actors), "" if several else "s"
    if ("weapon" in option.words and option.action.attack) or option.action.sequence:
        return f"{who} attack{ending} {others}".rstrip() + f": {option.name}."
    slot, spell = use.values.get("slot", 0), option.spell
    higher = f" at level {slot}" if spell and 0 < spell.level < slot else ""
    aimed = f" on {_names([each for each in targets if not each.hidden])}" if others else ""
    return f"{who} {'cast' if spell else 'use'}{ending} {option.name}{higher}{aimed}."


def verdict(scene: Scene, use: Use, lines: Sequence[Line]) -> tuple[str, Tone]:
    """`lines` are those that everyone sees. The tone is the party's."""
    own = [each for each in lines if each.by != each.on or each.healing]
    own = [each for each in own if ">" not in each.id or each.damage]
    against = [each for each in own if each.on != use.by.key]
    attacks = [each for each in against if each.kind == "attack"]
    rolls = attacks or [each for each in against if each.outcome and each.id.endswith(":0")]
    rolls = rolls or [each for each in against if each.outcome]
    landed = sum(each.outcome in _LANDED for each in rolls)
    damage, healing = sum(e.damage for e in against), sum(e.healing for e in own)
    parts = []
    if len(rolls) == 1:
        saved = rolls[0].outcome in ("saved", "failed") and damage
        said = rolls[0].outcome.capitalize() if saved else _SINGLE[rolls[0].outcome]
        parts.append(f"{rolls[0].to_hit} to hit" if rolls[0].to_hit else said)
    elif rolls:
        parts.append(f"{landed} of {len(rolls)} {'hit' if attacks else 'fail'}")
    if damage:
        several = len({each.on for each in against if each.damage}) > 1
        parts.append(f"{damage} damage{' in all' * several}")
    elif healing:
        parts.append(f"{healing} healed")
    told = ", ".join(parts) or ("Something stirs" if use.by.hidden else use.option.name)
    worked = bool(landed or damage)
    tone: Tone = "good" if worked != use.by.is_foe else "bad"
    return f"{told}.", tone if rolls or damage else "good" if healing else "plain"

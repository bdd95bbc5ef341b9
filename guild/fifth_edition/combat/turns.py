"""What happens by itself as turns start and end, and as time passes."""

from collections.abc import Sequence

from guild.fifth_edition import pools
from guild.fifth_edition.combat import lasting, options, reactions, saves
from guild.fifth_edition.combat.creatures import Creature
from guild.fifth_edition.combat.paying import ECONOMY
from guild.fifth_edition.combat.reactions import Moment
from guild.fifth_edition.combat.scene import Scene, say
from guild.fifth_edition.combat.stored import Foe
from guild.fifth_edition.model import Lasting, Sheet

# The least that a d6 must show.
_RECHARGES_ON = {"4-6": 4, "5-6": 5, "6": 6}


def _ran_out(scene: Scene, each: Lasting) -> bool:
    return each.until is not None and each.until <= scene.clock


def _happenings(scene: Scene, creature: Creature, when: str) -> None:
    line = scene.line(f"{when}:{creature.key}", creature, creature)
    reactions.answer(scene, line, [Moment(when, creature, creature, set())])
    saves.repeat(scene, line.id, creature, when)


def end(scene: Scene, creatures: Sequence[Creature]) -> None:
    keys = {each.key for each in creatures}
    for creature in creatures:
        _happenings(scene, creature, "turn-end")
    lasting.expire(
        scene, "ends", lambda e: e.turn_of == lasting.ANYONE or (e.due and e.turn_of in keys)
    )
    _new_turn(scene)
    lasting.sweep(scene)


def start(scene: Scene, creatures: Sequence[Creature]) -> None:
    """Also for those who are passed over for being down, whose effects must still run out."""
    keys = {each.key for each in creatures}

    def over(each: Lasting) -> bool:
        mine = each.source in keys or each.source not in scene.creatures
        return (each.at_start and each.turn_of in keys) or (mine and _ran_out(scene, each))

    lasting.expire(scene, f"starts:{min(keys)}", over)
    for holder in scene.creatures.values():
        for each in holder.stored.lasting.values():
            if each.turn_of in keys:
                each.due = True
    for creature in creatures:
        forget(creature.stored)
        if not creature.dead:
            _recharge(scene, creature)
            _happenings(scene, creature, "turn-start")
    lasting.sweep(scene)


def _new_turn(scene: Scene) -> None:
    """What can be done once a turn can be done on anyone's."""
    for creature in scene.creatures.values():
        used = creature.stored.used
        for key in [key for key in used if key.startswith(pools.EACH_TURN)]:
            del used[key]


def forget(stored: Sheet | Foe) -> None:
    """Give back all that any turn has used."""
    for key in [key for key in stored.used if key in ECONOMY or key.startswith(pools.EACH_TURN)]:
        del stored.used[key]


def _recharge(scene: Scene, creature: Creature) -> None:
    if not (creature.monster and creature.stored.used):
        return
    spent = {o.pool.key: o.pool for o in options.options(creature, "action") if o.pool}
    for pool in spent.values():
        if pool.recharge in _RECHARGES_ON and pool.left < pool.most:
            line = scene.line(f"recharge:{creature.key}:{pool.key}", creature, creature)
            with scene.dice.rolling(line.id, hidden=creature.is_foe):
                face = scene.dice.one(6, f"{creature.name}: {pool.name}").value
            back = face >= _RECHARGES_ON[pool.recharge]
            pool.spend(-pool.most * back)
            told = f"{pool.name} {'recharges' if back else 'does not recharge'}: {face}."
            say(line, "" if creature.is_foe else told, told)


def pass_time(scene: Scene) -> None:
    """End what the clock has run past, and whatever was waiting for a turn."""
    lasting.expire(scene, "time", lambda each: bool(each.turn_of) or _ran_out(scene, each))
    for creature in scene.creatures.values():
        forget(creature.stored)
    lasting.sweep(scene)

from guild.fifth_edition.combat import harm
from tests.cases.scenes import foe, scene_of


def answer(given):
    block = {key: given[key] for key in ("hp", "resistant", "vulnerable", "immune")}
    target = foe("target", block, temporary_hp=given["temporary_hp"])
    scene = scene_of(target)
    damage = harm.Damage(given["parts"], halved=given["saved_for_half"])
    taken = harm.deal(scene, scene.line("case", target, target), target, damage)
    return {
        "taken": taken,
        "temporary_hp": target.stored.temporary_hp,
        "hp": target.stored.hp,
        "concentration_dc": harm.concentration_dc(taken),
    }

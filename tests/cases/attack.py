from guild.fifth_edition.combat import options, paying, strikes
from guild.fifth_edition.combat.scene import Use
from tests.cases.scenes import foe, scene_of

BLOCK = {"hp": 1, "actions": [{"name": "Pike", "attack": "melee", "to_hit": 0}]}


def answer(given):
    attacker, target = (
        foe(key, BLOCK, conditions=dict.fromkeys(given[key], True))
        for key in ("attacker", "target")
    )
    option = options.named(attacker, "action/pike")
    switches = frozenset([] if given["within_5_feet"] else ["far"])
    use = Use("case", attacker, option, paying.values(attacker, option), switches=switches)
    aim = strikes.aim(scene_of(attacker, target), use, option.action, target)
    return {"roll": aim.leaning.edge or "normal", "hit_is_critical": aim.always_critical}

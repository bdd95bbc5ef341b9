"""What comes between an attacker and their target before any roll: a ward, or a decoy."""

from guild.fifth_edition.checks import Test
from guild.fifth_edition.combat import lasting, reactions, saves, strikes
from guild.fifth_edition.combat.creatures import Creature, Enemy
from guild.fifth_edition.combat.reactions import Moment
from guild.fifth_edition.combat.scene import Scene, Use, called, say
from guild.fifth_edition.combat.stored import Foe, Line
from guild.fifth_edition.vocabulary.actions import Step

# The least that a d20 must show for an attack to go at a decoy, with one, two or more left.
_DRAWN_ON = (11, 8, 6)
_DECOY_AC = 10


def turn_away(scene: Scene, use: Use, target: Creature) -> bool:
    """Whether a ward such as Sanctuary keeps this from being aimed at the target."""
    by, action = use.by, use.option.action
    if action.aim != "foe" or action.targets == "0" or by.is_foe == target.is_foe:
        return False
    for each in target.running:
        if each.effect.ward:
            line = scene.line(f"{use.id}:ward:{target.key}:{each.key}", target, by)
            say(line, f"{each.lasting.name} guards {called(target)}.")
            test, threat = Test("save", each.effect.ward), saves.threat_of(scene, each)
            if not saves.save(scene, line, by, test, threat).passed:
                say(line, f"{called(by)} must choose another target, or lose it.")
                return True
    return False


def hits_decoy(scene: Scene, use: Use, step: Step, target: Creature, id: str) -> bool:
    """Whether the attack went at a decoy, in which case it has been made.

    The d20 is shown as a save, so that the GM can rule a success for one who is not fooled.
    """
    by, held = use.by, next((each for each in target.running if each.effect.decoys), None)
    if held is None or held.lasting.charges < 1 or "blinded" in by.conditions:
        return False
    line = scene.line(f"{id}:decoys", target, by)
    with scene.dice.rolling(line.id, hidden=target.is_foe):
        face = scene.dice.one(20, held.lasting.name).value
    rulings = scene.rulings(line)
    drawn = face >= _DRAWN_ON[min(held.lasting.charges, len(_DRAWN_ON)) - 1]
    drawn = "failed" in rulings or (drawn and {"saved", "spared"}.isdisjoint(rulings))
    line.kind, line.outcome = "save", "failed" if drawn else "saved"
    say(line, f"{held.lasting.name} rolls {face}: {called(by)} is {'not ' * (not drawn)}fooled.")
    if not drawn:
        return False
    ac = _DECOY_AC + target.values({}, None)["dex"]
    name = f"a copy of {called(target)}"
    decoy = Enemy("", Foe(name=name, hp=1, max_hp=1, initiative=0, keeper=0, ac=ac))
    blow = scene.line(f"{id}:decoy", by, target)
    strikes.attack(scene, use, step.model_copy(update={"damage": {}}), decoy, blow)
    if blow.outcome in ("hit", "critical"):
        lasting.spend_charge(scene, target, held.key, blow)
    # Whatever became of the copy, the real one was missed.
    blow.outcome = "miss"
    return True


def brace(scene: Scene, use: Use, target: Creature, line: Line) -> None:
    """Offer or take a reaction to damage that needs no roll, as Shield is to Magic Missile."""
    reactions.before_the_roll(scene, line, use.by, target)
    reactions.answer(scene, line, [Moment("targeted", target, use.by, use.option.words)])
    scene.lines.remove(line)
    scene.lines.append(line)

"""What a step does to a target that it has landed on, besides damage."""

from collections.abc import Sequence

from games.engine.text import count
from guild.fifth_edition import effects, health, stress
from guild.fifth_edition.combat import harm, lasting
from guild.fifth_edition.combat.creatures import Creature, Hero
from guild.fifth_edition.combat.harm import Damage
from guild.fifth_edition.combat.scene import Scene, Use, called, say
from guild.fifth_edition.combat.stored import Line
from guild.fifth_edition.model import Sheet
from guild.fifth_edition.modifiers import Found
from guild.fifth_edition.numbers import PACT
from guild.fifth_edition.vocabulary.actions import Step
from guild.fifth_edition.vocabulary.formulas import LARGEST

MOST_EXHAUSTION = 6
MOST_ATTACKS = 20


def healing(
    scene: Scene, use: Use, step: Step, line: Line, targets: Sequence[Creature]
) -> dict[str, int]:
    """Roll it once, and return what each target gets."""
    if not step.heal:
        return {}
    by, amount = use.by, use.amount(step.heal)
    found = by.rules.about("healing", use.option.words, slot=use.values.get("slot", 0))
    full = amount.most >= LARGEST
    with scene.dice.rolling(line.id, hidden=by.is_foe, certain=step is use.option.action):
        total = amount.most if found.doing("maximise") else amount.rolled(scene.dice, "healing")
        extras = [(each.source.name, each.add.rolled(scene.dice, "healing")) for each in found]
    if amount.dice or any(more for _, more in extras):
        sums = [f"{amount} = {total}", *(f"{name} {more}" for name, more in extras if more)]
        told = "" if full else f"Healing: {', '.join(sums)}."
        say(line, "" if by.is_foe else told, told)
    more = sum(each for _, each in extras)
    if use.option.spell and any(each is not by and not each.dead for each in targets):
        for each in (each for each in found if each.modifier.does == "rebound"):
            own = scene.line(f"{line.id}:{each.source.name}", by, by)
            say(own, f"{each.source.name}:")
            harm.heal(scene, own, by, each.least)
    if not step.shared:
        best = [each for each in targets if each.rules.about("healed").doing("maximise")]
        return {
            each.key: max(0, (amount.most if each in best else total) + more) for each in targets
        }
    # A point at a time, to whoever is worst off, up to half their hit points.
    shares = dict.fromkeys((each.key for each in targets), 0)
    for _ in range(min(total, LARGEST)):
        needy = [c for c in targets if not c.dead and c.stored.hp + shares[c.key] < c.max_hp // 2]
        if not needy:
            break
        shares[min(needy, key=lambda c: c.stored.hp + shares[c.key]).key] += 1
    return shares


def apply(
    scene: Scene,
    use: Use,
    at: int,
    step: Step,
    target: Creature,
    line: Line,
    healed: dict[str, int] | None,
) -> None:
    if step.does == "revive":
        _revive(target, line)
    if step.cures:
        lasting.cure(scene, target, step.cures, line)
    if not target.dead:
        _lasting(scene, use, at, step, target, line)
    if step.heal:
        healed = healed or healing(scene, use, step, line, [target])
        harm.heal(scene, line, target, healed[target.key], use.option.words)
    if step.temporary and not target.dead:
        with scene.dice.rolling(line.id, hidden=use.by.is_foe, certain=at == 0):
            amount = use.amount(step.temporary).rolled(scene.dice, "temporary hit points")
        kept = target.stored.temporary_hp = max(target.stored.temporary_hp, amount)
        told = f"{called(target)} has {count(kept, 'temporary hit point')}."
        say(line, "" if target.is_foe else told, told)
    for key, formula in step.restores.items():
        _restore(target, key, use.number(formula), line)
    if isinstance(target, Hero) and not target.dead:
        _of_a_sheet(use, step, target, line)
    elif step.exhaustion > 0 and not target.dead:
        say(line, f"The table decides what exhaustion does to {called(target)}.")
    _does(scene, use, step, target, line)
    if (step.cures or step.exhaustion < 0) and not (at or line.working):
        say(line, f"{called(target)} has nothing that this ends.")
    if step.table_roll:
        with scene.dice.rolling(line.id, hidden=use.by.is_foe, certain=at == 0):
            dice = use.amount(step.table_roll)
            told = f"For {called(target)}, {dice} = {dice.rolled(scene.dice, use.option.name)}."
        say(line, "" if use.by.hidden else told, told)
    if step.table and not use.by.hidden and not _said_already(scene, use, step):
        say(line, f"The table decides: {step.table}")


def _said_already(scene: Scene, use: Use, step: Step) -> bool:
    return use.option.action.targets != "1" and any(step.table in e.working for e in scene.lines)


def _lasting(scene: Scene, use: Use, at: int, step: Step, target: Creature, line: Line) -> None:
    if landed := lasting.afflict(use, target, step.conditions, line):
        target.stored.conditions |= dict.fromkeys(landed, True)
        target.refresh()
        say(line, f"{called(target)} is {' and '.join(landed)}.")
    if step.effect is not None:
        lasting.put_on(scene, use, at, step.effect, target, line)


def _restore(target: Creature, key: str, uses: int, line: Line) -> None:
    if key == "action":
        target.stored.used["action"] = target.stored.used.get("action", 0) - uses
        say(line, f"{called(target)} has another action this turn.")
    elif key == "attack":
        for _ in range(min(uses, MOST_ATTACKS)):
            _give_back_attack(target)
        say(line, f"{called(target)} has another attack this turn.")
    elif key == PACT:
        back = min(uses, target.stored.slots_used.get(PACT, 0))
        target.stored.slots_used[PACT] = target.stored.slots_used.get(PACT, 0) - back
        say(line, f"{called(target)} regains {count(back, 'pact slot')}.")
    elif pool := target.pools.get(key):
        pool.spend(-uses)
        say(line, f"{pool.name}: {pool.left} of {pool.most}.")


def _give_back_attack(creature: Creature) -> None:
    """A finished Attack action keeps no count, and taking back its first attack undoes it."""
    used = creature.stored.used
    made = used.pop("attacks", 0) or max(1, creature.rules.about("attacks").least)
    used |= {"attacks": made - 1} if made > 1 else {"action": used.get("action", 0) - 1}


def _of_a_sheet(use: Use, step: Step, hero: Hero, line: Line) -> None:
    sheet = hero.stored
    level = max(0, min(MOST_EXHAUSTION, sheet.fatigue + step.exhaustion))
    if level != sheet.fatigue:
        say(line, " ".join(health.set_fatigue(sheet, level)))
    if step.calms:
        say(
            line, f"{hero.name} loses {stress.relieve(sheet, stress.amount_of(step.calms))} stress."
        )
    if step.does == "stabilise":
        dying = health.is_dying(sheet)
        say(line, " ".join(health.stabilise(sheet)) if dying else f"{hero.name} is not dying.")
    if step.does == "drain" and (drained := use.values.get("dealt", 0)):
        # What cannot take the last hit point, as Harm cannot, leaves a maximum of at least 1.
        if any(each.does == "survive" for each in use.option.action.modifiers):
            drained = min(drained, hero.max_hp - 1)
        emptied = drained >= hero.max_hp
        sheet.drained += drained
        say(line, f"{hero.name}’s hit point maximum falls by {drained}, until a long rest.")
        say(line, " ".join(health.die(sheet, "drained") if emptied else health.settle(sheet)))
    if step.exhaustion or step.calms or step.does:
        hero.refresh()


def _revive(target: Creature, line: Line) -> None:
    if isinstance(target, Hero) and target.stored.fate == "dead":
        health.revive(target.stored)
    elif target.is_foe and target.dead:
        target.stored.hp = 1
    else:
        return
    target.refresh()
    say(line, f"{called(target)} lives again.")


def _kill(scene: Scene, use: Use, target: Creature, line: Line) -> None:
    """It is not damage, so no toughness helps: only an effect such as Death Ward."""
    wards = Found(each for each in target.rules.about("taken") if each.source.lasting)
    if names := wards.doing("survive"):
        say(line, f"{names[0]} saves {called(target)} from death.")
        spent = Found(each for each in wards if each.modifier.does == "survive")
        effects.use_up(target.stored.lasting, spent)
    elif isinstance(target, Hero):
        say(line, " ".join(health.die(target.stored)))
    else:
        target.stored.hp = target.stored.temporary_hp = 0
        say(line, f"{called(target)} is destroyed.")
        target.refresh()
        harm.dropped(scene, line, target, Damage({}, use.by, use.option.words))
    target.refresh()


def _does(scene: Scene, use: Use, step: Step, target: Creature, line: Line) -> None:
    granted = use.option.granted_by
    if step.does == "end" and granted:
        lasting.end(scene, use.by, granted.key, line)
    elif step.does == "spend" and granted:
        lasting.spend_charge(scene, use.by, granted.key, line)
    elif step.does == "distract" and (held := lasting.concentration(target)):
        lasting.end(scene, target, held[0], line)
    elif step.does == "dispel":
        lasting.dispel(scene, target, use.values.get("slot", 0), line)
    elif step.does == "kill" and not target.dead:
        _kill(scene, use, target, line)
    elif step.does == "drop" and target.stored.hp:
        stored = target.stored
        own = stored.hp + stored.temporary_hp + (target.hp if target.hp != stored.hp else 0)
        harm.deal(scene, line, target, Damage({"": own}, use.by))
        line.damage = 0
    elif step.does == "drain" and not isinstance(target.stored, Sheet):
        foe = target.stored
        foe.max_hp = max(1, foe.max_hp - use.values.get("dealt", 0))
        foe.hp = min(foe.hp, foe.max_hp)
        target.refresh()

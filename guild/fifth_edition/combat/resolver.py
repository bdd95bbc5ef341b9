"""Carry out an order: pay for it, and run its steps on each target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.engine.refusal import Refusal
from games.engine.text import count
from guild.fifth_edition.checks import Test
from guild.fifth_edition.combat import (
    harm,
    lasting,
    metamagic,
    options,
    outcomes,
    paying,
    saves,
    strikes,
    wards,
)
from guild.fifth_edition.combat.creatures import Creature, Enemy
from guild.fifth_edition.combat.harm import Damage
from guild.fifth_edition.combat.option import Option
from guild.fifth_edition.combat.saves import Threat
from guild.fifth_edition.combat.scene import Scene, Use, called, say
from guild.fifth_edition.combat.stored import SWITCHES, Foe, Line, Order
from guild.fifth_edition.modifiers import Source
from guild.fifth_edition.srd import ABILITIES
from guild.fifth_edition.vocabulary.actions import Step
from guild.fifth_edition.vocabulary.words import fits

MOST_REPEATS = 20


@dataclass
class _Mark:
    """One target, or one dart or ray at it, and how it has fared so far."""

    id: str
    target: Creature
    # "landed", "badly", "resisted" or "passed-over"; empty before any roll.
    went: str = ""
    dealt: int = 0

    def meets(self, needs: str) -> bool:
        if needs == "always" or not self.went:
            return self.went != "passed-over" and needs not in ("resisted", "badly")
        return self.went == needs or (needs, self.went) == ("landed", "badly")


def most_targets(use: Use) -> int:
    """0 is any number."""
    most = _usual_targets(use)
    return most + (most == 1 and metamagic.can_twin(use))


def _usual_targets(use: Use) -> int:
    action = use.option.action
    if action.sequence:
        inner = (use.option.entry.action.get(key) for key in action.sequence)
        return 0 if any(each and each.targets == "0" for each in inner) else len(action.sequence)
    if action.repeats:
        return max(1, min(MOST_REPEATS, use.number(action.repeats)))
    return 0 if action.targets == "0" else max(1, use.number(action.targets))


def perform(scene: Scene, order: Order) -> Use:
    """Return the last actor's use."""
    if unknown := [each for each in order.switches if each not in SWITCHES]:
        raise Refusal(f"“{unknown[0]}” is not something that the table can say of this.")
    targets = [scene.creatures[key] for key in order.targets]
    actors = [scene.creatures[key] for key in dict.fromkeys(order.by)]
    for at, by in enumerate(actors):
        option = options.named(by, order.option)
        if option is None or (options.is_only_offered(option)):
            raise Refusal(f"{by.name} cannot do that now. Choose something else.")
        if at == 0:
            _check_standing(option, targets)
        use = paying.pay(scene, by.key, by, option, order)
        use.edge, use.switches = order.edge, frozenset(order.switches)
        most, own = most_targets(use), targets
        if option.action.aim == "self" or (option.action.aim == "ally" and not targets):
            own = [by]
        elif len(actors) > 1 and most and targets:
            own = [targets[at % len(targets)]]
        elif most and len(targets) > most:
            raise Refusal(f"{option.name} takes {count(most, 'target')} at most. Untick some.")
        if len(own) == most > _usual_targets(use):
            if own[0] is own[1]:
                raise Refusal("A twinned spell needs two different targets. Choose another.")
            metamagic.twin(scene, use)
        # Some of a mob on the same target have an ally beside it.
        if len(actors) > len({*order.targets}) > 0 and "melee" in _reach(option):
            use.switches |= {"ally-near"}
        also = [scene.creatures[key] for key in scene.amendments.also if key in scene.creatures]
        if not (at and most and own and _just_dropped(scene, own[0])):
            run(scene, use, own + also)
        else:
            say(scene.line(f"{use.id}:holds", by, by), f"{called(by)}’s target is already down.")
    lasting.sweep(scene)
    return use


def _check_standing(option: Option, targets: Sequence[Creature]) -> None:
    """Two players often go for the same foe, and the slower should lose nothing by it."""
    harmful = option.action.aim == "foe" and option.action.resolved
    if harmful and targets and all(each.is_foe and each.dead for each in targets):
        raise Refusal(f"{targets[0].name} is already down. Nothing was spent: choose again.")


def _just_dropped(scene: Scene, target: Creature) -> bool:
    hurt = any(line.damage and line.on == target.key for line in scene.lines)
    return hurt and not target.stored.hp


def _reach(option: Option) -> set[str | None]:
    inner = (option.entry.action.get(key) for key in option.action.sequence)
    return {option.action.attack, *(each.attack for each in inner if each)}


def run(scene: Scene, use: Use, targets: Sequence[Creature]) -> None:
    """Everything after paying."""
    by, option = use.by, use.option
    if spell := option.spell:
        lasting.end_on(scene, by, "casting", scene.line(f"{use.id}:casts", by, by))
        if any(each.is_foe != by.is_foe for each in targets):
            lasting.end_on(scene, by, "hostility", scene.line(f"{use.id}:hostile", by, by))
        use.lasts = spell.lasts_at(use.values["slot"])
        metamagic.prolong(scene, use)
        if spell.held_at(use.values["slot"]):
            lasting.concentrate(scene, use, spell.name, use.lasts)
    elif option.granted_by:
        use.held_by, use.until = option.granted_by.lasting.held_by, option.granted_by.lasting.until
    if option.action.sequence:
        _sequence(scene, use, targets)
    else:
        _steps(scene, use, targets)
    closing = scene.line(f"{use.id}:end", by, by)
    if (option.price is not option.action or option.price.sequence) and option.price.table:
        say(closing, f"The table decides: {option.price.table}")
    if not (
        option.action.resolved or option.price.changes or any(s.table for s in option.action.steps)
    ):
        say(closing, "" if by.hidden else f"The table decides. {option.text}".strip())
    if use.burnt:
        harm.deal(scene, closing, by, Damage({"": use.burnt}))


def _sequence(scene: Scene, use: Use, targets: Sequence[Creature]) -> None:
    by, dealt_out = use.by, 0
    for at, key in enumerate(use.option.action.sequence):
        inner = options.in_sequence(by, use.option, key)
        if inner is None or not by.able:
            continue
        own = replace(use, id=f"{use.id}.{at}", option=inner, burnt=0)
        if inner.pool and inner.pool != use.option.pool:
            if not inner.pool.left:
                continue
            inner.pool.spend(1)
        aimed = list(dict.fromkeys(targets)) if inner.action.targets == "0" else []
        if inner.action.aim == "self":
            aimed = [by]
        elif targets and not aimed:
            # A monster turns from somebody whom it has just dropped. The GM can strike again.
            turn = [*targets[dealt_out % len(targets) :], *targets]
            standing = [each for each in turn if not _just_dropped(scene, each)]
            if not standing and by.is_foe:
                left = f"{called(by)} holds back the rest: its target is down."
                say(scene.line(f"{own.id}:holds", by, by), left)
                break
            aimed, dealt_out = (standing or turn)[:1], dealt_out + 1
        _steps(scene, own, aimed)


def _nobody() -> Creature:
    """Stands for a target that the app does not hold, such as a door."""
    return Enemy("", Foe(name="the target", hp=1, max_hp=1, initiative=0, keeper=0))


def _steps(scene: Scene, use: Use, targets: Sequence[Creature]) -> None:
    by, action = use.by, use.option.action
    paying.take_up(scene, use)
    lasting.bind_to_weapon(use)
    aimed = list(targets) if action.repeats else list(dict.fromkeys(targets))
    if not aimed and action.attack:
        aimed = [_nobody()]
    if action.repeats and aimed:
        aimed = [aimed[at % len(aimed)] for at in range(max(len(aimed), _usual_targets(use)))]
    marks = [
        _Mark(f"{use.id}:{each.key}:{aimed[:at].count(each)}", each)
        for at, each in enumerate(aimed)
    ]
    barred = [each for each in dict.fromkeys(aimed) if wards.turn_away(scene, use, each)]
    for mark in marks:
        mark.went = "passed-over" * (mark.target in barred)
    for at, step in enumerate(action.steps):
        if step.on == "target" and not marks:
            _announce(scene, use, at, step)
        elif step.on == "target":
            _step(scene, use, at, step, [mark for mark in marks if mark.meets(step.needs)])
    for at, step in enumerate(action.steps):
        due = any(mark.meets(step.needs) for mark in marks) or step.needs == "always" or not marks
        if step.on == "self" and due:
            dealt = sum(mark.dealt for mark in marks)
            _step(scene, use, at, step, [_Mark(f"{use.id}:self", by, dealt=dealt)])
    paying.fire(scene, use)


def _announce(scene: Scene, use: Use, at: int, step: Step) -> None:
    """With no target chosen, give the table the numbers."""
    line, hidden = scene.line(f"{use.id}:{at}", use.by, use.by), use.by.is_foe
    told = []
    if step.save:
        half = ", for half" if step.half else ""
        told.append(f"Anyone caught: DC {use.number(step.dc)} {ABILITIES[step.save]} save{half}.")
    if step.damage:
        told.append(strikes.roll_damage(scene, use, step, line, None, use.option.words)[1])
    told += [f"The table decides: {step.table}"] if step.table else []
    say(line, "" if hidden else " ".join(told), " ".join(told))


def _affects(use: Use, step: Step, target: Creature) -> bool:
    rating = target.monster.cr * 4 if target.monster else None
    too_strong = step.cr_at_most and (rating is None or rating > use.number(step.cr_at_most))
    too_whole = step.hp_at_most and target.hp > use.number(step.hp_at_most)
    seen = {"always", *target.seen_as, *use.switches, *use.by.rules.words}
    return fits(step.when, seen) and not too_strong and not too_whole


def _step(scene: Scene, use: Use, at: int, step: Step, marks: list[_Mark]) -> None:
    by, going = use.by, []
    area = {"area"} if use.option.action.targets == "0" else set()
    words = {*use.option.words, *use.switches, *area, *saves.words_of_step(step)}
    if step.rolls and (at or scene.depth):
        marks = [mark for mark in marks if not (mark.target.is_foe and mark.target.dead)]
    pool = None
    if step.pool and marks:
        with scene.dice.rolling(f"{use.id}:{at}", hidden=by.is_foe, certain=at == 0):
            pool = use.amount(step.pool).rolled(scene.dice, "hit points affected")
        say(scene.line(f"{use.id}:{at}", by, by), f"It affects up to {count(pool, 'hit point')}.")
        marks = sorted(marks, key=lambda mark: mark.target.hp)
    for mark in marks:
        id, target = f"{mark.id}:{at}", mark.target
        spared = "spared" in scene.amendments.rulings.get(id, ())
        if not spared and _affects(use, step, target) and (pool is None or target.hp <= pool):
            pool = None if pool is None else pool - target.hp
            going.append(mark)
        elif spared or (at == 0 and (step.acts or not use.option.action.then or step.when)):
            mark.went, line = "passed-over", scene.line(id, by, target)
            line.outcome = "spared"
            say(line, f"{called(target)} is {'spared by the GM' if spared else 'not affected'}.")
        elif step.rolls:
            mark.went = "passed-over" if not mark.went else "skipped"
    # An area's damage is one roll for everyone, and so is healing.
    shared, healing = None, None
    if going and not step.attack and not use.option.action.repeats:
        line = scene.line(f"{use.id}:{at}:{step.on}", by, by)
        use.values["dealt"] = going[0].dealt
        shared = _damage(
            scene, use, step, line, going[0].target if len(going) == 1 else None, words
        )
        healing = outcomes.healing(scene, use, step, line, [mark.target for mark in going])
    for mark in going:
        if step.attack and wards.hits_decoy(scene, use, step, mark.target, f"{mark.id}:{at}"):
            mark.went = "passed-over"
            continue
        line = scene.line(f"{mark.id}:{at}", by, mark.target)
        use.values["dealt"] = mark.dealt
        if step.attack:
            mark.dealt = strikes.attack(scene, use, step, mark.target, line)
            mark.went = "landed" if line.outcome in ("hit", "critical") else "resisted"
            mark.went = "passed-over" if line.outcome == "undecided" else mark.went
        else:
            parts = (
                shared
                if shared is not None
                else _damage(scene, use, step, line, mark.target, words)
            )
            if parts and not (step.rolls or at or area) and mark.id.endswith(":0"):
                wards.brace(scene, use, mark.target, line)
            damage = Damage(parts, by, words, more=use.own_modifiers(step))
            _without_attack(scene, use, step, mark, line, damage)
        if not step.rolls or mark.went in ("landed", "badly"):
            use.values["dealt"] = mark.dealt
            outcomes.apply(scene, use, at, step, mark.target, line, healing)


def _damage(
    scene: Scene, use: Use, step: Step, line: Line, target: Creature | None, words: set[str]
) -> dict[str, int]:
    if not step.damage:
        return {}
    parts, told = strikes.roll_damage(scene, use, step, line, target, words)
    say(line, "" if use.by.is_foe else told, told)
    return parts


def _without_attack(
    scene: Scene, use: Use, step: Step, mark: _Mark, line: Line, damage: Damage
) -> None:
    target, share = mark.target, 2
    if step.rolls:
        test, threat = _threat(scene, use, step, target, line)
        result = saves.save(scene, line, target, test, threat._replace(words=damage.words))
        mark.went = "resisted" if result.passed else "landed"
        mark.went = "badly" if result.badly(threat.dc or 0) else mark.went
        # In halves of the damage.
        share = (step.half or bool(result.found.doing("halve"))) if result.passed else 2
        if damage.parts and (evasion := result.found.doing("evade")):
            share = max(0, share - 1)
            say(line, f"{evasion[0]}.")
    if damage.parts and share:
        mark.dealt = harm.deal(scene, line, target, damage._replace(halved=share == 1))


def _threat(
    scene: Scene, use: Use, step: Step, target: Creature, line: Line
) -> tuple[Test, Threat]:
    by, granted = use.by, use.option.granted_by
    maker = scene.creatures.get(use.maker)
    secret = granted.lasting.keeper is not None if granted else by.is_foe
    # These see the target's words, where the target's own modifiers see the user's.
    seen = {"save", "check", step.save or "", *use.switches, *(step.modifiers and target.seen_as)}
    fitting = [each for each in step.modifiers if fits(each.when, seen)]
    own = [each.model_copy(update={"when": each.when.split()[0]}) for each in fitting]
    more = [Source(use.option.name, own, use.values)]
    threat = Threat(use.number(step.dc), by=maker, switches=use.switches, more=more, secret=secret)
    if step.save:
        # The switch is for the user: their advantage is the target's disadvantage.
        swapped = {"advantage": "disadvantage", "disadvantage": "advantage"}.get(use.edge, "")
        return Test("save", step.save), threat._replace(edge=swapped)  # type: ignore[arg-type]
    if granted and step.contest == granted.effect.escape and target is by:
        if maker and granted.step.contest:
            dc = saves.contest(scene, line, maker, granted.step.contest[:1], wins_ties=True)
            threat = threat._replace(dc=dc)
        return saves.best_of(by, step.contest), threat._replace(edge=use.edge)
    dc = saves.contest(scene, line, by, step.contest[:1], wins_ties=False)
    skills = step.contest if step.contest[0] not in ABILITIES else step.contest[1:]
    return saves.best_of(target, skills or step.contest), threat._replace(dc=dc)

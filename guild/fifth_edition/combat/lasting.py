"""Putting effects on creatures, and everything that ends them."""

from collections.abc import Callable
from functools import partial

from games.engine.text import listing
from guild.fifth_edition import effects, library
from guild.fifth_edition.combat import options, paying
from guild.fifth_edition.combat.creatures import Creature
from guild.fifth_edition.combat.scene import Scene, Use, called, say
from guild.fifth_edition.combat.stored import Choices, Line
from guild.fifth_edition.effects import Running
from guild.fifth_edition.model import Lasting
from guild.fifth_edition.srd import ABILITIES
from guild.fifth_edition.vocabulary import durations
from guild.fifth_edition.vocabulary.actions import Effect
from guild.fifth_edition.vocabulary.entries import Entry, MagicItem, Monster, Spell
from guild.fifth_edition.vocabulary.words import fits, subjects

# The `turn_of` an effect that ends with whoever's turn it is.
ANYONE = "anyone"
# However the turns fall, one that ends on a turn is gone after so many rounds.
_TURN_LIMIT = 2


def concentration(creature: Creature) -> tuple[str, Lasting] | None:
    return next(
        ((k, each) for k, each in creature.stored.lasting.items() if each.step is None), None
    )


def concentrate(scene: Scene, use: Use, name: str, lasts: str) -> None:
    """Take up concentration, which ends any other."""
    by, option = use.by, use.option
    if before := concentration(by):
        end(scene, by, before[0], scene.line(f"{use.id}:lets-go", by, by))
    use.held_by = f"concentration-{scene.number}"
    held = _made(use, name)
    _time(scene, held, lasts, by)
    held.action = option.action.key
    by.stored.lasting[use.held_by] = held


def _made(use: Use, name: str) -> Lasting:
    key, granted = use.option.entry_key, use.option.granted_by
    keeper = granted.lasting.keeper if granted else use.by.keeper
    homebrew = library.needed_by(key, use.option.homebrew)
    return Lasting(name=name, entry=key, source=use.maker, keeper=keeper, homebrew=homebrew)


def _time(scene: Scene, made: Lasting, lasts: str, holder: Creature, times: int = 1) -> None:
    if lasts in durations.TURNS:
        whose, _, edge = lasts.partition("-")
        made.turn_of = {"source": made.source, "target": holder.key}.get(whose, ANYONE)
        made.at_start, made.until = edge == "start", scene.clock + _TURN_LIMIT
    elif rounds := durations.rounds(lasts):
        made.until = scene.clock + rounds * times


def afflict(use: Use, target: Creature, conditions: tuple[str, ...], line: Line) -> list[str]:
    """Return those of the conditions that the target is not immune to."""
    words = use.option.words | use.by.seen_as
    immune = [each for each in conditions if target.immune_to(each, words)]
    if immune:
        say(line, f"{called(target)} cannot be {listing(immune, 'or')}.")
    return [each for each in conditions if each not in immune]


def put_on(scene: Scene, use: Use, at: int, effect: Effect, target: Creature, line: Line) -> None:
    """`at` is the number of the step that has the effect."""
    option = use.option
    landed = afflict(use, target, effect.conditions, line)
    # The rest of an effect hangs on its first condition, as a charm's stupor does.
    if effect.conditions and effect.conditions[0] not in landed:
        return
    titled = isinstance(option.entry, Spell | MagicItem)
    name = effect.name or (option.entry.name if titled else option.name)
    if effect.concentration and not use.held_by:
        concentrate(scene, use, name, effect.lasts)
    made = _made(use, name)
    made.action, made.step = option.action.key, at
    made.values = {k: v for k, v in use.values.items() if k not in ABILITIES and k != "dealt"}
    made.held_by = use.held_by if effect.concentration or not effect.lasts else ""
    made.until = None if effect.lasts else use.until
    _time(scene, made, effect.lasts or use.lasts, target, max(1, use.number(effect.times)))
    made.charges = max(0, use.number(effect.charges))
    if effect.beast and (beast := library.find(use.beast, Monster, option.homebrew)):
        made.beast, made.beast_hp, made.name = use.beast, beast.hp, f"{name}: {beast.name}"
        made.homebrew |= library.needed_by(use.beast, option.homebrew)
    key = ".".join((option.entry_key.partition(":")[2], made.action, str(at), made.source))
    target.stored.lasting[key] = made
    if "unconscious" in landed:
        target.stored.conditions["prone"] = True
    target.refresh()
    if landed:
        say(line, f"{called(target)} is {listing(landed)}.")
    elif effect.lasts != "turn" or not option.action.then:
        # An effect's own name may be any part of speech: Dodging, Turned, Cannot lie.
        named = effect.name not in ("", option.entry.name)
        say(line, f"{called(target)} has {f'the effect “{made.name}”' if named else made.name}.")
        given = (option.entry.action[each] for each in effect.grants)
        if new := [f"“{each.name}”" for each in given if not each.trigger and not target.is_foe]:
            say(line, f"It gives {listing(new)}.")


def bind_to_weapon(use: Use) -> None:
    """An effect that is for one weapon settles on the first that its holder attacks with."""
    attack = use.option.attack
    for each in use.by.running if attack and "unarmed" not in attack.words else ():
        if each.effect.one_weapon and not each.lasting.item:
            each.lasting.item = use.option.item
            use.by.refresh()


def spend_charge(scene: Scene, holder: Creature, key: str, line: Line) -> None:
    held = holder.stored.lasting.get(key)
    if held and held.charges > 1:
        held.charges -= 1
        say(line, f"{held.name}: {held.charges} left.")
    else:
        end(scene, holder, key, line)


def end(scene: Scene, holder: Creature, key: str, line: Line, why: str = "") -> None:
    """End an effect; or concentration, and everything that it holds."""
    ended = holder.stored.lasting.get(key)
    if ended is None:
        return
    if ended.step is not None:
        say(line, f"{ended.name} ends on {called(holder)}{why}.")
        _remove(scene, holder, key, line)
        return
    say(line, f"{called(holder)}’s {ended.name} ends{why}.")
    _remove(scene, holder, key, line)
    for each in scene.creatures.values():
        held = each.stored.lasting
        for tied in [k for k, e in held.items() if (e.source, e.held_by) == (holder.key, key)]:
            _remove(scene, each, tied, line)


def _remove(scene: Scene, holder: Creature, key: str, line: Line) -> None:
    """Take it away, and carry out what follows its ending, such as the lethargy after Haste."""
    after = [
        each
        for each in options.options(holder, "effect")
        if each.granted_by and each.granted_by.key == key
        if "ending" in subjects(each.action.trigger)
    ]
    holder.stored.lasting.pop(key, None)
    holder.refresh()
    holder.stored.hp = min(holder.stored.hp, holder.max_hp)
    # One level deep only, or an ending that makes and ends its own effect would never stop.
    for each in after if not holder.dead and ">ending" not in line.id else ():
        id = f"{line.id}>ending:{holder.key}:{each.action.key}"
        if not paying.obstacle(holder, each):
            scene.run(scene, paying.pay(scene, id, holder, each, Choices(option="")), [holder])


def end_where(scene: Scene, holder: Creature, line: Line, test: Callable[[Running], bool]) -> bool:
    going = [each.key for each in holder.running if test(each)]
    for key in going:
        end(scene, holder, key, line)
    return bool(going)


def end_on(scene: Scene, holder: Creature, event: str, line: Line) -> None:
    end_where(scene, holder, line, lambda each: event in each.effect.ends_on)


def cure(scene: Scene, target: Creature, conditions: tuple[str, ...], line: Line) -> None:
    plain = [each for each in conditions if target.stored.conditions.pop(each, False)]
    if plain:
        say(line, f"{called(target)} is no longer {listing(plain, 'or')}.")
        target.refresh()
    wanted = set(conditions)
    end_where(scene, target, line, lambda each: not wanted.isdisjoint(each.effect.conditions))


def dispel(scene: Scene, target: Creature, slot: int, line: Line) -> None:
    spells = [each for each in target.running if isinstance(each.entry, Spell)]
    stronger = [each.lasting.name for each in spells if each.lasting.values.get("slot", 0) > slot]
    end_where(scene, target, line, lambda e: e in spells and e.lasting.name not in stronger)
    if not spells:
        say(line, f"The app knows of no spell on {called(target)}. The table decides any other.")
    if stronger:
        say(line, f"The table decides {listing(stronger)}: a check against 10 + its level.")


def _is_spent(scene: Scene, holder: Creature, key: str, held: Lasting) -> bool:
    """Concentration on single targets is let go once none of them has the effect."""
    entry = library.find(held.entry, Entry, held.homebrew)
    action = entry.action.get(held.action) if entry else None
    if action is None or action.targets == "0":
        return False
    ties = any(s.effect and (s.effect.concentration or not s.effect.lasts) for s in action.steps)
    every = (each for c in scene.creatures.values() for each in c.stored.lasting.values())
    return ties and not any((each.source, each.held_by) == (holder.key, key) for each in every)


def sweep(scene: Scene) -> None:
    """End whatever has lost what kept it going. Call it after any change."""
    for holder in [each for each in scene.creatures.values() if each.stored.lasting]:
        line = scene.line(f"sweep:{holder.key}:{len(scene.lines)}", holder, holder)
        held = concentration(holder)
        if held and (not holder.able or "raging" in effects.words(holder.running, ())):
            end(scene, holder, held[0], line)
        elif held and _is_spent(scene, holder, *held):
            del holder.stored.lasting[held[0]]
    for holder in [each for each in scene.creatures.values() if each.stored.lasting]:
        line = scene.line(f"sweep:{holder.key}:{len(scene.lines)}", holder, holder)
        if holder.is_foe and holder.dead:
            holder.stored.lasting.clear()
            holder.refresh()
        end_where(scene, holder, line, partial(_is_loose, scene, holder))


def _is_loose(scene: Scene, holder: Creature, each: Running) -> bool:
    maker = scene.creatures.get(each.lasting.source)
    if each.lasting.held_by and (maker is None or each.lasting.held_by not in maker.stored.lasting):
        return True
    kept_up = "grappled" in each.effect.conditions or "source-incapacitated" in each.effect.ends_on
    if kept_up and (maker is None or not maker.able):
        return True
    if "source-dead" in each.effect.ends_on and maker and maker.dead:
        return True
    if "incapacitated" in each.effect.ends_on and not holder.able:
        return True
    if each.effect.bond and (maker is None or not maker.stored.hp):
        return True
    if each.effect.only_while and not fits(each.effect.only_while, holder.rules.words):
        return True
    return bool(each.lasting.beast) and holder.stored.hp == 0


def expire(scene: Scene, id: str, test: Callable[[Lasting], bool]) -> None:
    """End everything whose time has come. Concentration goes first, and takes its effects along."""
    for held_only in (True, False):
        for holder in scene.creatures.values():
            for key, each in sorted(holder.stored.lasting.items()):
                if (each.step is None) == held_only and test(each):
                    line = scene.line(f"{id}:{holder.key}:{key}", holder, holder)
                    end(scene, holder, key, line)

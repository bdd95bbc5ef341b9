"""Scenes in which Mara can really send each command that who_may/ lists as `own`.

A scene is a generator. It yields a table with the arguments of the commands that are possible just
then, by verb, and goes on to set up the next. What is tried in between is rolled back.
"""

from games.table.actions.script import Script
from games.table.commit import gate
from games.zero.rules import ideas
from guild import demo
from guild.fifth_edition import inventory, kits
from guild.fifth_edition.model import Counter, Injury, Item, Wound
from guild.headquarters.rules.plan import UPGRADES
from guild.job.rules import handover
from tests.games.zero.evening import NAMES, SHEET
from tests.guild.fifth_edition.cast import character
from tests.guild.headquarters.hall import Hall
from tests.guild.job.conftest import SetOut
from tests.guild.roster.papers import plain
from tests.support import photos
from tests.support.sitting import Sitting

GM, OWNER, OTHERS = "Sam", "Mara", ("Tom", "Priya")


def _new(kind):
    return Script(kind, "The Test Table", GM, OWNER, *OTHERS)


def _about(number, **verbs):
    return {verb: {"character": number, **arguments} for verb, arguments in verbs.items()}


def ailments():
    return {
        "stress": 10,
        "afflictions": {"Panic": "weak-dex"},
        "wounds": {"cut": Wound(place="arm", roll_due=True)},
        "injuries": {"limp": Injury(name="Limp", dc=15)},
    }


def at_any_table():
    table = _new("ez")
    seat = table.seat(OWNER)
    yield table, {"remove_seat": {"seat": seat}, "rename_seat": {"seat": seat, "name": "Marigold"}}
    table.tap(GM, "ez.choose", premise="heist")
    table.tap(GM, "ez.start")
    yield table, {"undo": {"entry": table.tap(OWNER, "ez.pass", seat=seat, round=1)}}


def with_a_portrait():
    table = _new("ez")
    subject = f"seat-{table.seat(OWNER)}"
    photos.post(Sitting.of(table), OWNER, f"portraits/{subject}/", photos.plain())
    yield table, {"remove_portrait": {"subject": subject}}


def in_ez():
    table = _new("ez")
    table.tap(GM, "ez.choose", premise="heist")
    table.tap(GM, "ez.start")
    yield table, {"pass": {"seat": table.seat(OWNER), "round": 1}}


def in_zero():
    table = _new("zero")
    wren, *_ = [table.tap(who, "zero.create", name=name, **SHEET) for who, name in NAMES.items()]
    table.tap(GM, "zero.new_scene", scene=1)
    spell = table.tap(OWNER, "zero.learn", character=wren, name="Spark")
    lore = table.tap(OWNER, "zero.add_lore", kind="place", name="The Weir")
    yield table, {"edit_lore": {"key": str(lore), "kind": "place", "name": "The Old Weir"}}
    alive = _about(
        wren,
        cast={"spell": spell, "casts": 0},
        depart={"fate": next(iter(ideas.people().fates))},
        edit={**SHEET, "name": "Wrenna"},
        epilogue={"epilogue": "She kept bees."},
        forget={"spell": spell},
        learn={"name": "Mist"},
        set_health={"health": 1},
        set_power={"power": 0},
    )
    yield table, alive
    table.tap(GM, "zero.set_health", character=wren, health=0)
    yield table, _about(wren, last_words={"words": "Mind the step."}, play_on={"role": "ghost"})


RING = {"ring": Item(name="Ring of Protection", magic="item:ring-of-protection")}


def _set_out(table):
    """Mara's wizard, number 1, has something of everything. Tom's fighter, number 2, is dying."""
    ash = character("Elf", "Wizard", 3, "Ash", bare=True).model_copy(update=ailments())
    inventory.add_goods(ash, "dagger", 1)
    inventory.refill(ash, inventory.add_flask(ash, "Tiny"), liquid="Basic healing")
    ash.counters["ki"] = Counter(name="Ki", most=2)
    party = [
        handover.Traveller(1, table.seat(OWNER), ash, 5, charms=1, observatory_rests=1),
        handover.Traveller(2, table.seat("Tom"), character(name="Brin")),
        handover.Traveller(3, table.seat("Priya"), character(name="Cole")),
    ]
    job = handover.depart("Rats", party, containers={"Mule": 3}, legend_rerolls=1, legends=["Tam"])
    job.members[1].rest = "long"
    job.members[1].sheet.hp -= 1
    job.members[1].sheet.burnout = "d8"
    job.members[2].sheet.hp = 0
    job.members[1].sheet.items |= RING
    gate.submit_as_system(table.snapshot.table.id, SetOut(job=job))


def on_a_job():
    table = _new("guild")
    _set_out(table)
    table.tap(OWNER, "job.add_to_basket", character=1, name="Torch")
    rested = _about(
        1,
        add_counter={"name": "Luck", "most": 3},
        add_to_basket={"name": "Dagger"},
        answer={"call": table.tap(GM, "job.call", test="stealth")},
        attempt_cure={"affliction": "Panic"},
        attune={"item": "ring", "on": True},
        break_camp={},
        buy={"tokens": 1},
        check={"test": "str"},
        discard={"item": "dagger"},
        find={"name": "A brass key"},
        hand_over={"item": "dagger", "to": 3},
        hand_tokens={"to": 3, "amount": 1},
        heal_wound={"wound": "cut"},
        mend_injury={"injury": "limp"},
        move_item={"item": "dagger", "container": "Mule"},
        override={"key": "speed", "value": 40},
        pay={"what": "The ferry", "amount": 1},
        put_back={"key": "torch"},
        reassess={"item": "dagger", "name": "Letter opener"},
        remove_counter={"counter": "ki"},
        set_burnout={"die": "d4"},
        set_condition={"condition": "prone", "on": True},
        set_counter={"counter": "ki", "left": 1},
        set_fatigue={"level": 1},
        set_slots={"slot": "1", "left": 0},
        set_supply={"item": "flask", "die": "empty"},
        choose={"selection": "cantrips-0", "picks": ["spell:light"]},
        set_training={"skill": "medicine", "training": 2},
        spend_hit_die={"die": "d6"},
        stabilise={"patient": 2},
        treat_injury={"patient": 1, "injury": "limp"},
        treat_wound={"patient": 1, "wound": "cut"},
        use={"item": "flask"},
        wear={"item": "ring", "on": True},
        wear_charm={"worn": False},
        write_notes={"notes": "Owes Brin a boot."},
    )
    yield table, rested
    pool = {"creature": "1", "pool": "feature:wizard.arcane-recovery", "left": 0}
    yield table, {"act": {"by": ["1"], "option": "weapon:dagger"}, "set_uses": pool}
    table.tap(OWNER, "job.act", by=["1"], option="feature:everyone.hide")
    [effect] = table.snapshot.game.state.member(1).sheet.lasting
    yield table, {"end_effect": {"creature": "1", "effect": effect}}
    entry = table.tap(GM, "job.act", by=["3"], option="weapon:unarmed", targets=["1"], faces=[11])
    [offer] = table.snapshot.game.state.recent[entry].offers
    yield table, {"react": {"entry": entry, **dict(offer)}, "decline": {"entry": entry, "by": "1"}}
    pad = {"characters": [1], "amount": 1}
    yield table, dict.fromkeys(("damage", "heal", "relieve", "stress"), pad)
    table.tap(GM, "job.rest", characters=[1], length="short")
    yield table, _about(1, stargaze={})
    table.tap(GM, "job.start_fight", faces=[20, 20, None])
    yield table, {"end_turn": {"turn": "1", "round": 1}}
    table.tap(GM, "job.damage", characters=[1], amount=table.snapshot.game.state.member(1).sheet.hp)
    yield table, _about(1, death_save={})
    table.tap(OWNER, "job.death_save", character=1, faces=[5, None])
    yield table, _about(1, invoke_legend={"legend": "Tam"})
    table.tap(GM, "job.set_fate", character=1, fate="dead")
    yield table, _about(1, last_words={"words": "Rats."}, write_last_words={"words": "Ra"})


def _in_the_draft():
    table = _new("guild")
    table.tap(GM, "guild.deal", faces=[20, 15, 10, 5, None])
    while True:
        draft = demo.guild_at(table).draft
        picker, turn = demo.player(table, draft.state.turn.seat), len(draft.state.picks)
        pick = {"draft": draft.number, "turn": turn, "rookie": next(iter(draft.pool))}
        if picker == OWNER:
            break
        table.tap(picker, "guild.pick", **pick)
    yield table, {"pick": pick}
    table.tap(OWNER, "guild.pick", **pick)
    yield table, {"unpick": {"draft": draft.number, "turn": turn}}


def _from_paper():
    table = _new("guild")
    table.tap(GM, "guild.catch_up")
    table.tap(OWNER, "guild.copy_in", paper=plain("Odo"))
    yield table, {"strike_off": {"characters": [1]}} | _about(1, copy_again={"paper": plain("Ada")})


def in_a_guild():
    yield from _in_the_draft()
    yield from _from_paper()
    hall = Hall()
    hall.change(**dict(character("Half-Elf", name="Brom")))
    hall.change(items=hall.sheet.items | RING)
    at_home = _about(
        hall.brom,
        attune={"item": "ring", "on": True},
        wear={"item": "ring", "on": True},
        background={},
        describe={"story": "Raised by geese."},
        dismiss={},
        favour={"abilities": ["int", "wis"]},
        kit={"picks": [options[-1].key for options in kits.choices(hall.sheet)]},
        name={"name": "Bromley"},
        pack={"item": next(iter(hall.sheet.items)), "place": "gone"},
        skills={"skills": []},
    )
    at_home |= _about(
        hall.brom, choose={"selection": "feature:fighter.fighting-style", "picks": []}
    )
    yield hall, at_home
    hall.brief()
    job = {"adventure": hall.campaign.adventure.number}
    held = {
        responsibility.card for responsibility in hall.campaign.adventure.responsibilities.values()
    }
    card = next(each for each in hall.campaign.responsibilities.cards if each.number not in held)
    yield hall, _about(hall.brom, assign={**job, "card": card.number}, carry={**job, "tokens": 0})
    yield hall, _about(hall.mate, send=job)
    hall.depart()
    hall.quietly(demo.kill, hall.campaign.characters[hall.brom])
    hall.quietly(demo.come_home)
    yield hall, _about(hall.brom, last_words={"words": "Tell the geese."})
    hall.tap(OWNER, "guild.object", **job)
    yield hall, {"drop_objection": {**job, "seat": hall.seat(OWNER), "about": 0}}


def at_headquarters():
    hall = Hall()
    yield hall, {"withdraw": {"motion": hall.tap(OWNER, "hq.propose", upgrade="taproom-1")}}
    # Somebody has just died, for the Memorial's sake.
    hall.brief()
    hall.depart()
    hall.quietly(demo.kill, hall.campaign.characters[hall.toms])
    hall.finish()
    hall.install(*UPGRADES)
    hall.fund(500)
    hall.change(**ailments())
    hall.change(hall.mate, fate="broken", afflictions={"Panic": "weak-dex"})
    hall.backstage(lambda context: inventory.add_goods(context.edit_sheet(hall.brom), "dagger", 1))
    hall.buy("flask", size="Tiny")
    hall.buy("basket", item="torch", count=1)
    yield hall, {"reverse": {"posting": hall.posting}}
    spending = _about(
        hall.brom,
        attempt_cure={"affliction": "Panic"},
        basket={"item": "torch", "count": 2},
        buy={},
        fit_pack={},
        flask={"size": "Tiny"},
        gift={"to": 1, "amount": 1},
        heal_wound={"wound": "cut"},
        level={"level": 2},
        nurse={"patient": hall.mate, "affliction": "Panic"},
        quiet_ward={"affliction": "Panic"},
        refill={"item": "flask", "liquid": "Basic healing", "to": "d4"},
        rest_wound={"wound": "cut"},
        silver={"item": "dagger"},
        taproom={},
        treat_injury={"injury": "limp"},
        unwind={},
        words={"words": "Owed me a boot."},
    )
    yield hall, spending
    for level in (2, 3):
        hall.buy("level", level=level)
    yield hall, _about(hall.brom, second_class={})
    hall = Hall()
    hall.install(*UPGRADES)
    hall.fund(500)
    hall.brief()
    yield hall, _about(hall.brom, arrange={"service": "mule"}, borrow={"item": "A wand"})
    hall = Hall()
    shop = f"own{hall.tap(OWNER, 'hq.add_facility', name='Shop', points=0)}"
    ware = hall.tap(OWNER, "hq.write_ware", facility=shop, name="Advice", price=0)
    hall.build(f"{shop}-1")
    yield hall, _about(hall.brom, buy_ware={"ware": f"{shop}:{ware}"})


SCENES = {
    "table": at_any_table,
    "album": with_a_portrait,
    "ez": in_ez,
    "zero": in_zero,
    "job": on_a_job,
    "guild": in_a_guild,
    "hq": at_headquarters,
}

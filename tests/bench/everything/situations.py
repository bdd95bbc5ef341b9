"""Situations that between them make every command possible, at a table with any history.

Each is a generator that plays a table on. It yields wherever the screens are worth a look, with
arguments for those commands that a script in the browser sends, or that need particular values.
"""

from collections.abc import Callable
from copy import copy
from datetime import UTC, datetime
from unittest.mock import patch

from games.engine.commands import Who
from games.engine.keepsakes import keepsakes_of
from games.ez.rules.state import Draft
from games.models.table import new_key
from games.pictures.rules.gallery import FILED
from games.table import addresses
from games.table.actions.claims import AskToJoin
from games.table.commit import gate
from games.table.commit.action import Action
from games.table.commit.snapshot import Part
from guild import demo as steps
from guild.adventure.actions import writing
from guild.adventure.actions.base import row_of
from guild.adventure.rules.briefing import Briefing
from guild.fifth_edition import inventory, kits, library
from guild.fifth_edition.numbers import Numbers
from guild.fifth_edition.vocabulary.entries import Spell
from guild.headquarters.rules.plan import UPGRADES
from guild.home_copy.actions import MarkCopy
from guild.job import demo as job_demo
from guild.job.rules.moves.evenings import CONSENT_AFTER
from guild.ledger.rules import accounts
from guild.models import Built
from guild.reference.rules import homebrew
from guild.spreadsheets.rules import prices
from tests.bench.everything.finding import EVERY_PAGE, rolled_back
from tests.games.table.access.scenes import RING, ailments
from tests.games.zero.evening import SHEET
from tests.guild.cast import founded
from tests.guild.fifth_edition.cast import character
from tests.guild.home_copy import cast as prepared
from tests.guild.roster.papers import CLERIC, OUTLANDER
from tests.support import photos
from tests.support.sitting import Sitting

ADDRESS = "192.0.2.7"


class Backstage(Action):
    op = "bench.backstage"
    who = Who.GM
    writes = Part.CAMPAIGN

    does: Callable

    def apply(self, context):
        self.does(context)


def backstage(table, does):
    gate.submit_as_system(table.snapshot.table.id, Backstage(does=does))


def _edit_game(table, edit):
    backstage(table, lambda context: edit(context.edit_game(context.snapshot.game)))


def _players(table):
    return table.snapshot.table.party.players


def at_any_table(table):
    gm, player = steps.gm(table), _players(table)[0]
    gate.submit_as_system(table.snapshot.table.id, AskToJoin(name="Nell", key=new_key()))
    picture = photos.add(Sitting.of(table), gm)
    table.tap(gm, "pictures.hand", picture=picture, to=player.seat)
    shown = table.tap(gm, "pictures.show", picture=picture, fog=True)
    blind = table.tap(player.name, "tools.send", text="/br d20")
    spot = {"shown": shown, "x": 0.5, "y": 0.5}
    yield {
        "pictures.show": {"picture": photos.add(Sitting.of(table), gm, photos.plain(photos.BLUE))},
        "pictures.hand": {"picture": picture, "to": _players(table)[1].seat},
        "pictures.point": spot,
        "pictures.place": spot | {"name": "The door"},
        "pictures.wipe": {"shown": shown, "points": [(n / 40, 0.4 + n % 2 / 9) for n in range(40)]},
        "tools.dismiss_receipt": {"entry": blind},
        "table.turn_all_away": {"up_to": blind},
    }
    with patch.object(addresses, "reachable", lambda: (ADDRESS,)):
        yield {"table.choose_address": {"address": ADDRESS}}


def in_ez(table):
    gm, player = steps.gm(table), _players(table)[0]
    photos.post(Sitting.of(table), player.name, f"portraits/seat-{player.seat}/", photos.plain())
    yield EVERY_PAGE | {"ez.finish_at": {"time": "22:30"}}
    yield from at_any_table(table)
    challenge = table.snapshot.game.state.challenge.number
    table.tap(gm, "ez.roll", challenge=challenge, faces=[6])
    failure = {"challenge": challenge, "cost": "A broken wrist"}
    yield {"ez.set_back": failure, "ez.at_a_cost": failure}
    table.tap(gm, "ez.rule_out", goal="Open the safe", groundwork=2)
    yield {}
    played = table.snapshot.game.number
    table.tap(gm, "ez.end")
    table.tap(gm, "table.start_game", kind="ez", after=played)
    # Only format 1 made these.
    draft = Draft(**dict.fromkeys(Draft.model_fields.keys() - {"save"}, "A bakery"))
    _edit_game(table, lambda state: state.drafts.update({table.seat(gm): draft}))
    (filed,) = keepsakes_of(table.snapshot.keepsakes, FILED, None)
    yield {"album.make_room": {"filed": int(filed.key)}}


def in_zero(table):
    gm, (player, *_) = steps.gm(table), _players(table)
    own = table.snapshot.game.state.cast[player.seat].number
    yield EVERY_PAGE | {"zero.finish_at": {"time": "22:30"}}
    table.join("Nell")
    table.tap(gm, "tools.start_clock", name="The tide", segments=4)
    after = table.snapshot.game.state.cast[player.seat].number
    roll = table.tap(player.name, "zero.roll", after=after, trait="mind", faces=[1, 1])
    yield {
        "zero.create": {"name": "Nell Gwyn", **SHEET},
        "zero.lose_time": {"roll": roll, "clock": "The tide"},
    }
    exercise = table.tap(gm, "zero.start_exercise", kind="grouping")
    yield {}
    table.tap(player.name, "zero.write", exercise=exercise, text="They met at the weir.")
    table.tap(gm, "zero.close_exercise", exercise=exercise)
    table.tap(gm, "zero.put_away")
    shuffle = table.tap(gm, "zero.start_exercise", kind="shuffle")
    table.tap(gm, "zero.set_health", character=own, health=0)
    yield {}
    table.tap(gm, "zero.abandon_exercise", exercise=shuffle)
    table.tap(gm, "zero.set_ending", ending=True)
    table.tap(gm, "zero.end")
    table.tap(gm, "table.start_game", kind="zero", after=table.snapshot.game.number)
    yield EVERY_PAGE


def _provide(table):
    """Every room is built, and everyone is rich, ailing, and has something of everything."""
    gm, guild = steps.gm(table), steps.guild_at(table)
    living = guild.living(table.snapshot.table.party)

    def provide(context):
        wanted = UPGRADES.keys() - guild.house.built
        Built.objects.bulk_create(Built(guild_id=guild.id, key=key) for key in wanted)
        for each in living:
            sheet = context.edit_sheet(each.number)
            vars(sheet).update(ailments(), items=sheet.items | RING)
            inventory.add_goods(sheet, "dagger", 1)
            inventory.add_flask(sheet, "Tiny")

    backstage(table, provide)
    for each in living:
        purse = accounts.purse(each.number)
        table.tap(gm, "guild.set_balance", account=purse, amount=5000, why="A windfall")


def in_a_new_guild(table):
    """Before Session Zero, there is never any history."""
    yield {}


def _from_paper(table):
    gm, player = steps.gm(table), _players(table)[0]
    table.tap(gm, "guild.catch_up")
    table.tap(player.name, "guild.copy_in", paper=CLERIC)
    copied = steps.guild_at(table).rosters[player.seat][-1].number
    yield EVERY_PAGE | {
        "guild.copy_in": {"paper": OUTLANDER},
        "guild.copy_again": {"character": copied, "paper": OUTLANDER},
        "guild.strike_off": {"characters": [copied]},
    }
    table.tap(gm, "guild.caught_up", anyway=True)
    yield {"guild.correct": {"character": copied, "paper": OUTLANDER, "why": "The wrong sheet"}}


def _preparing(table):
    gm, guild = steps.gm(table), steps.guild_at(table)
    aside = [Briefing(title="Forty Geese")]
    backstage(table, lambda context: writing.keep_aside(guild, table.seat(gm), aside))
    elsewhere = founded(size=1)
    outline = prepared.job(
        "Cinders", prepared.write(elsewhere, "Sam", "monster:ogre", "Cinder Hag")
    )
    file = prepared.saved(elsewhere, "Sam", prepared.shelve(elsewhere, "Sam", outline))
    prepared.bring(Sitting.of(table), gm, file)
    ((key, outline),) = prepared.jobs(table, gm).items()
    spell = {"kind": "spell", "entry": homebrew.json_of(library.find("spell:fireball", Spell))}
    number = table.tap(gm, "guild.save_entry", **spell)
    own = library.homebrew_in(table.snapshot.keepsakes)
    version = homebrew.version_of(homebrew.key_of("spell", number), own)
    yield EVERY_PAGE | {
        "guild.share_entry": {"job": key, "entry": outline.scenes[0].foes[0].monster},
        "guild.save_entry": spell,
        "guild.delete_entry": {"kind": "spell", "number": number, "version": version},
    }
    table.tap(gm, "guild.post_prepared", key=key, own=True)
    table.tap(gm, "table.hand_over", seat=_players(table)[0].seat)
    yield {}
    mark = MarkCopy(seat=table.seat(gm), made=datetime.now(UTC))
    gate.submit_as_system(table.snapshot.table.id, mark)
    yield {"guild.unmark_copy": {}}


def _at_headquarters(table):
    _provide(table)
    gm, player, guild = steps.gm(table), _players(table)[0], steps.guild_at(table)
    own, mate, *_ = (each.number for each in guild.rosters[player.seat])
    table.tap(player.name, "hq.basket", character=own, item="torch", count=1)
    shop = f"own{table.tap(gm, 'hq.add_facility', name='Shop', points=0)}"
    ware = table.tap(gm, "hq.write_ware", facility=shop, name="Advice", price=0)
    steps.build(table, f"{shop}-1")
    shed = f"own{table.tap(gm, 'hq.add_facility', name='Shed', points=0)}"
    table.tap(gm, "hq.write_tier", facility=shed, tier=2, new=True, name="Barn", points=0)
    yard = f"own{table.tap(gm, 'hq.add_facility', name='Yard', points=0)}-1"
    proposal = table.tap(gm, "hq.propose", upgrade=yard)
    for each in _players(table):
        table.tap(each.name, "hq.side", motion=proposal, agrees=True)
    dispute = table.tap(gm, "hq.dispute", question="Whose goose?", involved=[table.seat(gm)])
    table.tap(player.name, "hq.side", motion=dispute, agrees=True)
    half_elf = character("Half-Elf", name="Brom")
    backstage(table, lambda context: context.replace_sheet(mate, half_elf))
    figure, *_ = prices.figures(guild.house.plan)
    yield EVERY_PAGE | {
        "guild.favour": {"character": mate, "abilities": ["int", "wis"]},
        "guild.kit": {
            "character": mate,
            "picks": [each[-1].key for each in kits.choices(half_elf)],
        },
        "hq.build": {"upgrade": yard},
        "hq.count": {"motion": dispute},
        "hq.remove_facility": {"facility": shed},
        "hq.remove_tier": {"facility": shed, "tier": 2},
        "hq.figures": {"figures": {figure.id: figure.value + 1}},
        "hq.deck": {"removed": [guild.responsibilities.cards[0].number]},
        "hq.buy_ware": {"character": own, "ware": f"{shop}:{ware}"},
    }
    backstage(
        table,
        lambda context: vars(context.edit_sheet(mate)).update(
            fate="broken", afflictions={"Panic": "weak-dex"}
        ),
    )
    yield {"hq.nurse": {"character": own, "patient": mate, "affliction": "Panic"}}


def _dying(table, gm, who):
    hp = table.snapshot.game.state.member(who.number).sheet.hp
    table.tap(gm, "job.damage", characters=[who.number], amount=hp)
    yield {"job.death_save": {"character": who.number}}
    table.tap(
        steps.player(table, who.seat), "job.death_save", character=who.number, faces=[5, None]
    )
    yield {}


def _on_a_job(table):
    gm, (first, second, *_) = steps.gm(table), steps.party(table)
    own = {"character": first.number}

    def provide(job):
        job.legend_rerolls, job.legends = 1, ("Tam",)
        wizard = job.members[first.number]
        own = ailments() | {"tokens_carried": wizard.sheet.tokens_carried}
        wizard.sheet = character("Elf", "Wizard", 10, "Ash").model_copy(update=own)
        wizard.sheet.careers[0].prepared = ("spell:shield", "spell:fireball")
        wizard.sheet.careers[0].spells = ("spell:shield", "spell:fireball")
        inventory.add_goods(wizard.sheet, "dagger", 1)
        wizard.charms = wizard.observatory_rests = 1
        wizard.sheet.burnout = "d8"

    _edit_game(table, provide)
    table.tap(gm, "job.start_scene", scene=1, card="entrance")
    yield {
        "job.finish_at": {"time": "22:30"},
        "job.override": own | {"key": "speed", "value": 40},
        "job.set_training": own | {"skill": "medicine", "training": 2},
    }
    table.tap(gm, "job.start_scene", scene=2, card="hall")
    table.tap(gm, "job.start_fight")
    foes = sorted(table.snapshot.game.state.foes)
    fireball = {"by": [str(first.number)], "option": "spell:fireball", "targets": foes[1:]}
    yield {"job.act": fireball, "job.hand_out_loot": own | {"card": "hall"}}
    armour = Numbers(table.snapshot.game.state.member(first.number).sheet).armour_class
    table.tap(
        gm,
        "job.act",
        by=foes[:1],
        option="action/scimitar",
        targets=[str(first.number)],
        faces=[armour - job_demo.GOBLIN_TO_HIT, None],
    )
    yield {}
    table.tap(gm, "job.end_fight")
    with rolled_back():
        yield from _dying(copy(table), gm, second)
    table.tap(gm, "job.start_scene", scene=3, card="passage")
    table.tap(gm, "job.act", by=[str(first.number)], option="feature:everyone.hide")
    table.tap(gm, "job.call", test="stealth")
    table.tap(
        gm, "job.add_to_basket", **own, name="Torch", acting_for=steps.player(table, first.seat)
    )
    table.tap(gm, "job.damage", characters=[first.number], amount=1)
    yield {
        "job.rest": {"everyone": True, "length": "long"},
        "job.reassess": own | {"item": "dagger", "name": "Letter opener"},
        "job.add_to_basket": own | {"name": "Dagger"},
        "job.buy": own | {"tokens": 1},
        "job.hand_tokens": own | {"to": second.number, "amount": 1},
    }
    table.tap(gm, "job.rest", everyone=True, length="short")
    yield {"job.stargaze": own}
    _edit_game(table, lambda job: setattr(job.members[first.number], "rest", "long"))
    yield {
        "job.treat_injury": own | {"patient": first.number, "injury": "limp"},
        "job.choose": own | {"selection": "cantrips-0", "picks": ["spell:light"]},
    }
    for evening in range(2, CONSENT_AFTER + 1):
        table.tap(gm, "job.end_evening")
        table.tap(gm, "job.begin_evening", evening=evening)
    table.tap(gm, "job.end_evening")
    yield {}


def _on_an_adventure(table):
    _provide(table)
    gm = steps.gm(table)
    table.tap(gm, "guild.stipend", paid=True)
    job_demo.post(table, scenes=True)
    yield {}
    steps.gather(table)
    yield EVERY_PAGE
    with rolled_back():
        barring, adventure = copy(table), steps.adventure(table)
        barred = {"barred": (steps.party(table)[0].sheet.race.name,)}
        briefing = adventure.briefing.model_copy(update=barred).model_dump_json()
        backstage(barring, lambda context: row_of(adventure).update(briefing=briefing))
        yield {}
    steps.depart(table)
    yield from _on_a_job(table)
    *_, victim = steps.party(table)
    steps.kill(table, victim)
    steps.find(table, steps.party(table)[0], "A casket", 500)
    yield {}
    steps.come_home(table)
    yield {}
    steps.pay(table)
    yield EVERY_PAGE
    steps.as_gm(table, "reopen")
    table.tap(gm, "guild.revive", character=victim.number)
    yield {}


def in_a_guild(table):
    for part in (_at_headquarters, _from_paper, _preparing, _on_an_adventure):
        with rolled_back():
            yield from part(copy(table))

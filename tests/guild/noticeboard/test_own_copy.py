"""A member's copy of the guild holds nothing of another's prepared job but what was played."""

from guild import demo
from guild.noticeboard.rules.outline import Find, FoeGroup, Trap
from tests.data.tables import exported
from tests.games.table.archive.test_own_copy import can_tell  # noqa: F401
from tests.guild.cast import founded
from tests.guild.noticeboard.cast import MILL, shelve


def test_only_its_author_can_tell_two_jobs_apart_by_what_is_unplayed(db, can_tell):  # noqa: F811
    guild = founded(size=1)
    shelve(guild)
    guild.tap("Sam", "guild.post_prepared", key="mill", own=True)
    demo.gather(guild.offstage)
    demo.depart(guild)
    assert '"mill' in str(exported(guild, "Sam"))
    assert '"mill' not in str(exported(guild, "Mara"))

    def play(secret):
        word, monster = secret
        hidden = FoeGroup(monster=f"monster:{monster}", name=word, hidden=True)
        yard = MILL.scenes[0].model_copy(
            update={
                "id": word,
                "notes": word,
                "foes": (hidden, FoeGroup(monster="monster:goblin")),
                "traps": (Trap(name=word),),
                "loot": (Find(name=word),),
            }
        )
        later = MILL.scenes[1].model_copy(update={"id": f"{word}-2", "title": word})
        shelve(guild, MILL.model_copy(update={"notes": word, "scenes": (yard, later)}))
        table = guild.offstage
        table.tap("Sam", "job.scale_fight", card=later.id)
        table.tap("Sam", "job.start_scene", scene=1, card=yard.id)

    assert can_tell(guild, play, ("butler", "ghoul"), ("cook", "ogre")) == {"Sam"}

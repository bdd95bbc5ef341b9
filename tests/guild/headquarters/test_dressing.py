from guild.fifth_edition import equipment
from guild.fifth_edition.numbers import Numbers
from tests.guild.fifth_edition.cast import character


def test_armour_that_is_taken_off_at_home_is_still_off_on_the_job(hall):
    hall.change(**dict(character(name="Brom")))
    page = f"character/?n={hall.brom}"
    assert "Chain mail Worn Disadvantage on Stealth. 10 ft slower" in hall.reads("Mara", page)
    mail = {"character": hall.brom, "item": "chain-mail"}
    hall.tap("Mara", "guild.wear", **mail, on=False)
    assert "needs no attunement" in hall.refused("Mara", "guild.attune", **mail, on=True)
    hall.brief()
    hall.depart()
    assert Numbers(hall.state.members[hall.brom].sheet).outfit.suit == ""


def test_a_loan_from_the_vault_is_the_real_thing_and_pays_nothing(hall):
    hall.install("vault-3")
    hall.brief()
    hall.tap("Sam", "hq.borrow", acting_for="Tom", character=hall.toms, item="wand of web")
    hall.depart()
    wand = hall.state.members[hall.toms].sheet.items["wand-of-web"]
    assert (equipment.magic_of(wand).name, wand.worth) == ("Wand of Web", 0)

"""A heist in its second scene, with a challenge open and nothing spent."""

from games.table.actions.script import Script

CREW = {
    "Mara": ("Countess Lenz", "Forgery"),
    "Tom": ("Fingers Malone", "Safes and locks"),
    "Priya": ("Doctor Rao", "Medicine"),
    "Lou": ("Louis the Lamb", "Disguise"),
    "Gus": ("Big Gustav", "Muscle"),
}


def make() -> Script:
    table = Script("ez", "The Gilded Griffin", "Sam", *CREW)
    with table.together():
        table.tap("Sam", "ez.choose", premise="heist")
        table.tap("Sam", "ez.start")
        for player, (name, specialty) in CREW.items():
            table.tap(player, "ez.answer", question="1.0", answer=name)
            table.tap(player, "ez.answer", question="1.1", answer=specialty)
        for number in (1, 2):
            for player in CREW:
                table.tap(player, "ez.pass", seat=table.seat(player), round=number)
        table.tap("Sam", "ez.new_scene", scene=1, card="dining-car")
        table.tap("Sam", "ez.reveal")
        table.tap("Sam", "ez.reveal_clue", card="dining-car")
        table.tap("Sam", "ez.new_scene", scene=2, card="roof")
        table.tap(
            "Sam", "ez.open", actor=table.seat("Mara"), goal="Cross the roof of the moving train"
        )
    return table

"""Challenges with spends, second thoughts and rolls, and an extra token to keep them going."""

from games.ez import demo as ez_demo


def prepare():
    table = ez_demo.make()
    table.tap("Sam", "ez.cancel", challenge=table.snapshot.game.state.challenge.number)
    return table


def taps(table):
    seats = {name: table.seat(name) for name in ez_demo.CREW}
    dealt = {name: table.snapshot.game.state.cast[seat].dealt for name, seat in seats.items()}
    while True:
        for name, seat in seats.items():
            helper, doubter = [other for other in seats if other != name][:2]
            challenge = yield "Sam", "ez.open", {"actor": seat, "goal": f"Attempt {dealt[name]}"}
            yield helper, "ez.spend", {"challenge": challenge, "stake": 1}
            yield name, "ez.spend", {"challenge": challenge, "stake": 1}
            yield doubter, "ez.spend", {"challenge": challenge, "stake": -1}
            # With a token each way nothing is refunded, so the script knows what to deal back.
            yield helper, "ez.spend", {"challenge": challenge, "stake": 0}
            yield "Sam", "ez.roll", {"challenge": challenge}
            for spender in (name, doubter):
                dealt[spender] += 1
                yield "Sam", "ez.grant", {"seat": seats[spender], "dealt": dealt[spender]}

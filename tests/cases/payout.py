"""A payout, from names and amounts."""

from guild.adventure.rules.payout import Claim, Payee, pay_out
from guild.ledger.rules import accounts


def answer(given):
    party = given["party"]
    names = list(dict.fromkeys(n for each in party for n in (each["name"], *each.get("heirs", ()))))
    payees = [
        Payee(
            character=names.index(each["name"]),
            seat=seat,
            claims=tuple(
                Claim("", responsibility["bonus"], responsibility["done"])
                for responsibility in each["duties"]
            ),
            dead=each.get("dead", False),
            savings=each.get("savings", 0),
            heirs=tuple(map(names.index, each.get("heirs", ()))),
        )
        for seat, each in enumerate(party)
    ]
    payout = pay_out(payees, given["wage"], given["loot"])
    gains = accounts.net(payout.movements)
    received = {name: gains[accounts.purse(at)] for at, name in enumerate(names)}
    trusts = {each["name"]: gains[accounts.trust(seat)] for seat, each in enumerate(party)}
    return {
        "received": {name: gain for name, gain in received.items() if gain > 0},
        "in_trust": {name: held for name, held in trusts.items() if held},
        "guild_keeps": payout.guild_keeps,
    }

"""What the benchmark plays. Each module has two functions.

`prepare()` returns a `Script` with a GM and five or six players, ready to play.

`taps(table)` is an endless generator of `(sender's name, op, args)`. It reads what it needs from
the `Script` before its first yield, and is sent each tap's entry number. Every tap is accepted
whatever the dice do, and changes every screen.
"""

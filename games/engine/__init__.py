"""What a game is made of: commands, dice, diffs and view types. Pure, as all rules are."""

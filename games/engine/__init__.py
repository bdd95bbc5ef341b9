"""What a game is made of: commands, dice, diffs and view types. No Django, clock or random source."""

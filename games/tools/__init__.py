"""The tools that every table has: dice, messages, clocks and notes."""

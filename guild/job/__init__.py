"""A Guild job in the field: the rule set that runs between departure and the debriefing."""

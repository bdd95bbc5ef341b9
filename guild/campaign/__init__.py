"""The guild as a whole: its charter and members, and what its features share."""

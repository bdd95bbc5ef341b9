"""The job's state and moves, and its handover to and from headquarters."""

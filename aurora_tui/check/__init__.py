"""Check properties during a run, and turn each violation into a short bug that replays."""

"""Input generators that users bring."""

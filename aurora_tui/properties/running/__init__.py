"""Run one property to a verdict."""

"""Guess an app's features, carry them out, and write properties from what was seen."""

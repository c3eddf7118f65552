"""The Bugs tab."""

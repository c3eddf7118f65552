"""Plain words: read what a tester asks for, and find that rule in the app."""

"""The demo apps, and a loader for them and for a tester's own."""

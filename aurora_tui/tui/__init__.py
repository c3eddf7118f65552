"""The desk: a Textual app that sends a run commands and shows its events."""

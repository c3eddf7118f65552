"""The phone's shell."""

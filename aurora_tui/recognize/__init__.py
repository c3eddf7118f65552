"""Tells what kind of screen the phone shows."""

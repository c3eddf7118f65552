"""Screens drawn in a terminal."""

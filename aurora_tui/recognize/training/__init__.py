"""Rebuilds the shipped weights from labelled screens, and measures them."""

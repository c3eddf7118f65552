"""Finds groups of like screens among those without a label."""

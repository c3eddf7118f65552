"""Hierarchy formats, each read into the same widgets."""

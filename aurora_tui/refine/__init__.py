"""Repair a property that raised a false alarm."""

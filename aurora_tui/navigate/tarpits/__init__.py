"""Tarpits: places where random input wastes its time."""

"""The text fields of a screen, and the form value that each asks for."""

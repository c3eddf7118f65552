"""The text fields of a screen, the form value that each asks for, and the forms that they make up."""

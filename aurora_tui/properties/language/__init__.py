"""Properties as data, and their written form."""

"""Sources of random input: our own explorer, and generators that users bring."""

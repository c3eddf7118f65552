"""Find out what is wrong with a set-up, and say how to fix it."""

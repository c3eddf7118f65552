"""What the tester has said a screen is, and what follows for screens like it."""

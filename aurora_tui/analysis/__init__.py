"""What is on a screen, which page it is, and how pages lead to one another."""

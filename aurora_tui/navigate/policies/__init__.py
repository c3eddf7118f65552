"""When the navigator takes over, and what it tries."""

"""Our own explorer, which prefers what it has not tried."""

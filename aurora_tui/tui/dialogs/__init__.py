"""Questions that the desk asks."""

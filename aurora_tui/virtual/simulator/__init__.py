"""The simulated Android system that runs apps written on the widget kit."""

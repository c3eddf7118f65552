"""Notice that a run is stuck, and get it out without doing harm."""

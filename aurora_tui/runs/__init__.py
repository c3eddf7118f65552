"""One loop for each phone, and what its log adds up to."""

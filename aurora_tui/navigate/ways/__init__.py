"""Rank the moves that may get past a blocker, with a small learnt model."""

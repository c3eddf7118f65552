"""The reasoner that asks a language model for what the local one cannot settle."""

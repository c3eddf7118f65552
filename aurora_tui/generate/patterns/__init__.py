"""The local reasoner, which proposes properties from general patterns and needs no language model."""

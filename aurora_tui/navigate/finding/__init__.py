"""Find controls and fields by what they mean, from the hierarchy or from the picture."""

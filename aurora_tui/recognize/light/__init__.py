"""The paper's light classifier, in NumPy alone."""

"""Rules from what somebody else did: a recorded trace, or a demonstration at the desk."""

"""Say how an app should behave, check that it does, and report where it does not."""

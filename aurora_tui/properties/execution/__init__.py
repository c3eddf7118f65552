"""Run a property: do its steps and test its conditions."""

"""The screens that a tester has labelled."""

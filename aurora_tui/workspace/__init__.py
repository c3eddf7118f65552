"""The tester's folder of plain files."""

"""The form spreadsheet: what to type into fields."""

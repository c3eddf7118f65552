"""The form values: the spreadsheet of what to type into fields."""

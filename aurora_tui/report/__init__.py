"""Views of finished runs: their history, comparisons, and the HTML report."""

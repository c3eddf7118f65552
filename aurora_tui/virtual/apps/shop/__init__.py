"""A store built from classic views, with one activity for each screen."""

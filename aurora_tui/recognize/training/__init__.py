"""Rebuilds the shipped weights from labelled screens, and measures them."""

INSTALL_EXTRA = "Install Aurora with its extra `train`, as with `pipx install --force '.[train]'` in a clone."

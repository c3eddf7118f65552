"""The desk: a Textual app that sends a run commands and shows its events."""

import os

# Textual reads this when it is imported. After each frame it rests for up to two more, and a key would
# wait 33 ms at its usual 60. It draws only when something has changed, so a desk at rest costs no more.
os.environ.setdefault("TEXTUAL_FPS", "250")

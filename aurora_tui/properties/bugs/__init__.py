"""Turn a violation or a crash into a few steps that show it again."""

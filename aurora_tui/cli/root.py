"""The command itself, which opens the desk."""

import click

from aurora_tui.cli.group import AuroraGroup


@click.group(cls=AuroraGroup)
def aurora() -> None:
    """Get random input past log-ins, forms and adverts in Android apps."""

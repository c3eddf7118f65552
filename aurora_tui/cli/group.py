"""A command group that loads commands on demand and ends failures with one sentence."""

from importlib import import_module
from typing import Any

import click

from aurora_tui.errors import AuroraError

COMMAND_MODULES = {
    "run": "run",
    "apps": "apps",
    "phone": "phone",
    "classify": "classify",
    "plan": "plan",
    "tarpits": "tarpits",
    "coverage": "coverage",
    "dataset": "dataset",
    "train": "training",
    "evaluate": "training",
    "models": "models",
}
"""Each command is the attribute of its own name in that module of this package."""


class AuroraGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMAND_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMAND_MODULES:
            return None
        command: click.Command = getattr(
            import_module(f"{__package__}.{COMMAND_MODULES[cmd_name]}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AuroraError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(error.status)

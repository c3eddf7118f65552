"""A command group that loads commands on demand and ends failures with one sentence."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from aurora_tui.cli.output import print_notice
from aurora_tui.errors import AuroraError, ExitStatus

COMMAND_MODULES = {
    "run": "run",
    "check": "check",
    "generate": "generate",
    "refine": "refine",
    "replay": "replay",
    "report": "report",
    "export": "export",
    "doctor": "doctor",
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
"""The module of this package that defines each command, under the command's own name."""
COMMAND_FOLLOWS = "aurora_tui.command_follows"
"""The key in click's `meta` for whether a command was named.

If so, the desk's settings are not read, since the command may name another workspace.
"""


class AuroraGroup(click.Group):
    """The top-level group, which imports each command only when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMAND_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMAND_MODULES:
            return None
        command: click.Command = getattr(
            import_module(f"{__package__}.{COMMAND_MODULES[cmd_name]}"), cmd_name
        )
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[COMMAND_FOLLOWS] = bool(args) and not args[0].startswith("-")
        with _errors_as_sentences(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _errors_as_sentences(ctx):
            return super().invoke(ctx)


@contextmanager
def _errors_as_sentences(context: click.Context) -> Iterator[None]:
    try:
        yield
    except AuroraError as error:
        print_notice(f"Error: {error}")
        context.exit(error.status)
    except (KeyboardInterrupt, click.Abort):
        # Left to click, the status would say that bugs were found.
        print_notice("\nStopped.")
        context.exit(ExitStatus.RUN_FAILED)

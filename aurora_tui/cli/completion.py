"""What a shell offers for options that also take other values. Nothing is imported until it asks."""

from collections.abc import Iterable

import click
from click.shell_completion import CompletionItem


def demos(_context: click.Context, _option: click.Parameter, typed: str) -> list[CompletionItem]:
    """The bundled apps that start with what was typed, or else files."""
    from aurora_tui.virtual.apps.loader import BUNDLED

    return _starting(typed, BUNDLED) or [CompletionItem(typed, type="file")]


def explorers(_context: click.Context, _option: click.Parameter, typed: str) -> list[CompletionItem]:
    """The explorers that start with what was typed."""
    from aurora_tui.explorers.choice import NAMES

    return _starting(typed, NAMES)


def motifs(_context: click.Context, _option: click.Parameter, typed: str) -> list[CompletionItem]:
    """The shipped motifs that start with what was typed."""
    from aurora_tui.recognize.motifs import MOTIFS

    return _starting(typed, MOTIFS)


def _starting(typed: str, names: Iterable[str]) -> list[CompletionItem]:
    return [CompletionItem(name) for name in names if name.startswith(typed)]

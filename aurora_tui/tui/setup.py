"""What the command line gives the desk to start with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from aurora_tui.device.android.server import AdbServer
from aurora_tui.generate.llm.endpoint import Endpoint
from aurora_tui.launch.request import RunRequest
from aurora_tui.launch.target import TargetChoice
from aurora_tui.runs.models import Models
from aurora_tui.runs.options import RunOptions
from aurora_tui.tui.offers import Demos
from aurora_tui.workspace.paths import Workspace


@dataclass(frozen=True)
class Setup:
    """The desk's workspace, models and flags."""

    workspace: Workspace
    models: Models
    options: RunOptions
    server: AdbServer
    demos: Demos
    requests: Sequence[RunRequest] = ()
    """A run for each phone. Without any, the tester picks one."""
    choice: TargetChoice = field(default_factory=TargetChoice)
    """The phone or the page that the flags name, which the tester has trusted."""
    attended: bool = False
    llm: Endpoint | None = None
    theme_file: Path | None = None
    """Where the tester's choice of theme is remembered."""

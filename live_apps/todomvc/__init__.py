"""TodoMVC's plain JavaScript to-do list, which keeps its items in localStorage."""

from pathlib import Path

from live_apps.app import LiveApp
from live_apps.faults import injected

APP = LiveApp(
    name="todomvc",
    title="TodoMVC",
    port=8103,
    npm=("todomvc@0.1.1",),
    files="node_modules/todomvc/examples/vanillajs",
    faults={f"todomvc-{path.stem}": injected(path) for path in sorted(Path(__file__).parent.glob("*.js"))},
)

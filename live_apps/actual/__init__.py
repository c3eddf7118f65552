"""Actual Budget's static build, with no sync server. A web worker keeps the budget in IndexedDB."""

from pathlib import Path

from live_apps.app import LiveApp
from live_apps.faults import injected

APP = LiveApp(
    name="actual",
    title="Actual Budget",
    port=8104,
    npm=("@actual-app/web@26.9.0",),
    files="node_modules/@actual-app/web/build",
    # Its database needs SharedArrayBuffer, which only an isolated page has.
    headers={"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp"},
    faults={f"actual-{path.stem}": injected(path) for path in sorted(Path(__file__).parent.glob("*.js"))},
)

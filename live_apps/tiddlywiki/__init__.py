"""TiddlyWiki: a notebook in one page, which saves to its own Node server."""

import sys
from pathlib import Path

from live_apps.app import LiveApp
from live_apps.faults import injected
from live_apps.tiddlywiki.faults import forget_subtitle

FOLDER = Path(__file__).parent

APP = LiveApp(
    name="tiddlywiki",
    title="TiddlyWiki",
    port=8106,
    npm=("tiddlywiki@5.4.1",),
    seed=(sys.executable, str(FOLDER / "server.py"), "{data}"),
    serve=(
        "node",
        "node_modules/tiddlywiki/tiddlywiki.js",
        "{data}",
        "--listen",
        "host=127.0.0.1",
        "port={port}",
    ),
    faults={
        "tiddlywiki-edit-lost": injected(FOLDER / "edit-lost.js"),
        "tiddlywiki-wrong-note-deleted": injected(FOLDER / "wrong-note-deleted.js"),
        "tiddlywiki-stale-count": injected(FOLDER / "stale-count.js"),
        "tiddlywiki-new-note-not-found": injected(FOLDER / "new-note-not-found.js"),
        "tiddlywiki-subtitle-forgotten": forget_subtitle,
    },
    set_aside=True,
)

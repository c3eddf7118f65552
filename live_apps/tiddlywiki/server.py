"""The first data of TiddlyWiki's own server: `server.py DATA` writes a wiki folder."""

import json
import sys
from pathlib import Path

WIKI = {
    "plugins": ["tiddlywiki/tiddlyweb", "tiddlywiki/filesystem"],
    "themes": ["tiddlywiki/vanilla", "tiddlywiki/snowwhite"],
}
SETTINGS = {
    "$:/SiteTitle": "Home notes",
    "$:/SiteSubtitle": "kitchen, garden and trips",
    "$:/DefaultTiddlers": "Welcome",
}
NOTES = (
    ("Welcome", "", "Start with [[Lentil soup]], [[Seed list]] or [[Coast walk]]."),
    ("Lentil soup", "Kitchen", "Simmer red lentils with carrot and cumin. Serve with [[Flatbread]]."),
    ("Flatbread", "Kitchen", "Flour, yoghurt and salt. Two minutes a side in a dry pan."),
    ("Seed list", "Garden", "* Runner beans\n* Chard\n* Marigolds"),
    ("Coast walk", "Trips", "Take the early bus, and check the tide first."),
)


def seed(data: Path) -> None:
    """Write a wiki with its settings and first notes into `data`."""
    (data / "tiddlywiki.info").write_text(json.dumps(WIKI), "utf-8")
    tiddlers = [{"title": title, "text": text} for title, text in SETTINGS.items()]
    for day, (title, tags, text) in enumerate(NOTES, 1):
        stamp = f"202503{day:02}120000000"
        tiddlers.append({"title": title, "tags": tags, "text": text, "created": stamp, "modified": stamp})
    folder = data / "tiddlers"
    folder.mkdir()
    # One file each, since the server deletes a tiddler by deleting its file.
    for number, tiddler in enumerate(tiddlers):
        (folder / f"{number}.json").write_text(json.dumps([tiddler]), "utf-8")


if __name__ == "__main__":
    seed(Path(sys.argv[1]))

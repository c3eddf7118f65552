"""Where things are in a workspace."""

from dataclasses import dataclass
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.workspace.files import keep_from_git

GITIGNORE = """\
# Runs are large, and may show what was on the phone.
/runs/
# Form values may hold passwords. Track them once every secret names an environment variable.
/values.*
.*.lock
.*.tmp
"""


@dataclass(frozen=True)
class Workspace:
    """The tester's folder, and the place of each thing in it."""

    root: Path

    @property
    def settings(self) -> Path:
        """The settings file."""
        return self.root / "aurora.toml"

    @property
    def heuristics(self) -> Path:
        """The file of the tester's own heuristics."""
        return self.root / "heuristics.toml"

    @property
    def values(self) -> Path:
        """The form spreadsheet: `values.xlsx` if there is one, else `values.csv`."""
        paths = (self.root / f"values.{suffix}" for suffix in ("xlsx", "XLSX", "csv", "CSV"))
        return next(filter(Path.exists, paths), self.root / "values.csv")

    @property
    def dataset(self) -> Path:
        """The folder of labelled screens."""
        return self.root / "dataset"

    @property
    def properties(self) -> Path:
        """The folder of property files."""
        return self.root / "properties"

    @property
    def models(self) -> Path:
        """The folder of weights that the tester has trained."""
        return self.root / "models"

    @property
    def corrections(self) -> Path:
        """The folder of the tester's corrections of motifs."""
        return self.root / "corrections"

    @property
    def discovery(self) -> Path:
        """The folder of the latest clusters and their contact sheets."""
        return self.root / "discovery"

    @property
    def memory(self) -> Path:
        """The file of what the navigator has learnt about each app."""
        return self.root / "memory.json"

    @property
    def bug_notes(self) -> Path:
        """The file of the tester's notes on bugs."""
        return self.root / "bug-notes.json"

    @property
    def evidence(self) -> Path:
        """The folder of the recordings that generated properties rest on."""
        return self.root / "evidence"

    @property
    def llm_cache(self) -> Path:
        """The folder of the language model's cached answers."""
        return self.root / "llm-cache"

    @property
    def runs(self) -> Path:
        """The folder that holds a folder for each run."""
        return self.root / "runs"

    def create(self) -> None:
        """Make the folder and its `.gitignore`.

        Call it before the first write, so that commands that only read leave no folder behind.
        """
        if self.root.exists() and not self.root.is_dir():
            raise InputError.at(self.root, "the workspace must be a folder, and this is a file")
        keep_from_git(self.root, GITIGNORE)

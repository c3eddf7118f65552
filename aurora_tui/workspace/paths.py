"""Where things are in a workspace, and among the files that come with the program."""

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

PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def settings(self) -> Path:
        return self.root / "aurora.toml"

    @property
    def heuristics(self) -> Path:
        return self.root / "heuristics.toml"

    @property
    def values(self) -> Path:
        """The form spreadsheet: `values.xlsx` if there is one, else `values.csv`."""
        paths = (self.root / f"values.{suffix}" for suffix in ("xlsx", "XLSX", "csv", "CSV"))
        return next(filter(Path.exists, paths), self.root / "values.csv")

    @property
    def dataset(self) -> Path:
        return self.root / "dataset"

    @property
    def properties(self) -> Path:
        return self.root / "properties"

    @property
    def models(self) -> Path:
        return self.root / "models"

    @property
    def corrections(self) -> Path:
        return self.root / "corrections"

    @property
    def discovery(self) -> Path:
        return self.root / "discovery"

    @property
    def memory(self) -> Path:
        return self.root / "memory.json"

    @property
    def evidence(self) -> Path:
        return self.root / "evidence"

    @property
    def llm_cache(self) -> Path:
        return self.root / "llm-cache"

    @property
    def runs(self) -> Path:
        return self.root / "runs"

    def create(self) -> None:
        """Call before the first write; commands that only read leave no folder behind."""
        if self.root.exists() and not self.root.is_dir():
            raise InputError.at(self.root, "the workspace must be a folder, and this is a file")
        keep_from_git(self.root, GITIGNORE)


def shipped_path(name: str) -> Path:
    """A wheel carries them inside the package; a checkout keeps the one copy at its root."""
    in_wheel = PACKAGE / "shipped" / name
    return in_wheel if in_wheel.exists() else PACKAGE.parent / name

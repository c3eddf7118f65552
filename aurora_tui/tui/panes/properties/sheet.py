"""One property as the reviewer sees it: its file, and the evidence that it came from."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from aurora_tui.errors import InputError
from aurora_tui.reading import read_text
from aurora_tui.tui.picture.frame import Frame
from aurora_tui.workspace.paths import Workspace


@dataclass(frozen=True)
class Slide:
    """One step of a proposal's evidence, in words and as a picture."""

    words: str
    frame: Frame


@dataclass(frozen=True)
class Sheet:
    """What is stored about a property: its file, its evidence and how it stands."""

    path: Path | None = None
    toml: str = ""
    slides: tuple[Slide, ...] = ()
    standing: str = ""
    remark: str = ""
    refinement: str = ""
    """What its latest refinement changed."""


def read_sheet(path: Path, workspace: Workspace) -> Sheet:
    """What is stored about the property in a file.

    Blocks. Evidence that cannot be read becomes a remark, since the property works without it.
    """
    from aurora_tui.generate.store import Store
    from aurora_tui.refine.history import revisions_of

    if path.suffix.lower() != ".toml":
        return Sheet(path)
    toml = ""
    try:
        toml = read_text(path)
        refinement = "".join(each.remedy for each in revisions_of(path)[-1:])
        proposal = Store(workspace).proposal_at(path)
    except InputError as error:
        return Sheet(path, toml, remark=str(error))
    if proposal is None:
        return Sheet(path, toml, refinement=refinement)
    steps = proposal.evidence.steps
    slides = [
        *(
            Slide(step.words, Frame(step.before, outline=step.target.box if step.target else None))
            for step in steps
        ),
        *(Slide("the result", Frame(step.after)) for step in steps[-1:]),
    ]
    return Sheet(path, toml, tuple(slides), proposal.standing, proposal.remark, refinement)

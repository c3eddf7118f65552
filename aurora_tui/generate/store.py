"""Evidence and proposals in the workspace.

evidence/APP/NAME.json         the steps of one attempt
evidence/APP/screens/          each screen once: its hierarchy and its picture
properties/NAME.toml           a proposal
properties/NAME.evidence.json  which attempt it came from, and how it stands
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from aurora_tui.errors import InputError
from aurora_tui.generate.evidence import Evidence, EvidenceStep, Move, StepOutcome
from aurora_tui.generate.reasoner import ORDINARY, Proposal, Standing
from aurora_tui.properties.language.loading import dump_property, free_path, load_property
from aurora_tui.properties.language.model import Line, Part, Property
from aurora_tui.properties.language.parsing import parse_condition, parse_step
from aurora_tui.reading import read_bytes
from aurora_tui.screen import Picture, Screen, Size
from aurora_tui.screen.files import PICTURE_SUFFIXES, load_hierarchy
from aurora_tui.screen.masking import mask_text
from aurora_tui.screen.readers.uiautomator import write_uiautomator
from aurora_tui.screen.secrets import Secrets
from aurora_tui.text import printable
from aurora_tui.workspace.files import keep_from_git, locked, write_atomically
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.records import read_record, write_record

FORMAT = 1
NOTE_SUFFIX = ".evidence.json"
NAME_LENGTH = 60
QUOTED = re.compile(r'"((?:\\.|[^"\\])*)"')
GITIGNORE = "# Pictures are large, and synthesis does without them.\n*.png\n*.jpg\n*.webp\n"

Name = Annotated[str, msgspec.Meta(pattern=r"^\w[\w.-]*$")]


class _Shot(msgspec.Struct):
    name: Name
    size: tuple[int, int]


class _Step(msgspec.Struct):
    before: _Shot
    event: Move
    after: _Shot
    appeared: tuple[str, ...]
    vanished: tuple[str, ...]
    outcome: StepOutcome


class _Attempt(msgspec.Struct):
    app: Name
    goal: str
    number: int
    """Its place among the app's attempts. What is learnt of the app depends on their order."""
    start: Annotated[int, msgspec.Meta(ge=0)]
    steps: list[_Step]
    recorded: bool = False


class _Note(msgspec.Struct):
    app: Name
    evidence: Name
    standing: Standing
    remark: str
    rank: int = ORDINARY


class Origin(NamedTuple):
    """How a proposal stands, and the first screen of its evidence on which it applies."""

    rank: int
    standing: Standing
    screen: Screen | None


class Store:
    """The reader and writer of a workspace's evidence and proposals. It masks `secrets` in all it writes."""

    def __init__(self, workspace: Workspace, secrets: Secrets | None = None) -> None:
        self._workspace = workspace
        self._root = workspace.evidence
        self._secrets = Secrets() if secrets is None else secrets

    def apps(self) -> list[str]:
        """The packages that have evidence, sorted."""
        return sorted({path.parent.name for path in self._root.glob("*/*.json")})

    def keep(self, evidence: Evidence) -> Path:
        """Write an attempt unless it is there already, and return its path."""
        evidence = evidence.masked(self._secrets)
        folder, goal = self._root / evidence.app, evidence.goal
        self._workspace.create()
        keep_from_git(folder, GITIGNORE)
        steps = [_keep_step(step, folder / "screens") for step in evidence.steps]
        path = folder / f"{slug(goal)}-{_digest(msgspec.json.encode(steps))}.json"
        if not path.exists():
            number = sum(1 for _ in folder.glob("*.json"))
            attempt = _Attempt(evidence.app, goal, number, evidence.start, steps, evidence.is_recorded)
            write_record(path, attempt, FORMAT)
        return path

    def evidence_of(self, app: str) -> list[Evidence]:
        """All the attempts on an app, oldest first, without pictures."""
        folder, screens = self._root / app, dict[str, Screen]()
        attempts = [read_record(path, _Attempt, FORMAT, "evidence") for path in sorted(folder.glob("*.json"))]
        attempts.sort(key=lambda attempt: attempt.number)
        return [_evidence(attempt, folder / "screens", screens, pictures=False) for attempt in attempts]

    def with_pictures(self, evidence: Evidence) -> Evidence:
        """An attempt with its pictures, which are read back if it has been kept without them since."""
        if any(screen.picture for screen in evidence.screens):
            return evidence
        path = self.keep(evidence)
        attempt = read_record(path, _Attempt, FORMAT, "evidence")
        return _evidence(attempt, path.parent / "screens", {}, pictures=True)

    def propose(self, proposal: Proposal) -> Path:
        """Write a proposal as a new property file, never over another, and return its path."""
        subject, folder = proposal.property, self._workspace.properties
        # A name that was made of the title spells a secret otherwise, and would slip past the mask.
        words = subject.title if subject.name == slug(subject.title) else subject.name
        stem = slug(mask_text(words, self._secrets))
        evidence, remark = self.keep(proposal.evidence), mask_text(proposal.remark, self._secrets)
        note = _Note(proposal.evidence.app, evidence.stem, proposal.standing, remark, proposal.rank)
        comment = f"# {printable(remark)}\n" if remark else ""
        with locked(folder):
            path = free_path(folder, stem)
            write_record(path.with_suffix(NOTE_SUFFIX), note, FORMAT)
            write_atomically(path, comment + dump_property(self._without_secrets(subject)))
        return path

    def proposal_at(self, path: Path) -> Proposal | None:
        """The proposal for a property file as it is now, with pictures. None if it has no evidence."""
        if not (beside := path.with_suffix(NOTE_SUFFIX)).is_file():
            return None
        note = read_record(beside, _Note, FORMAT, "evidence")
        folder = self._root / note.app
        attempt = read_record(folder / f"{note.evidence}.json", _Attempt, FORMAT, "evidence")
        evidence = _evidence(attempt, folder / "screens", {}, pictures=True)
        return Proposal(load_property(path), evidence, note.standing, note.remark, note.rank)

    def origin_of(self, subject: Property) -> Origin | None:
        """Where a proposal comes from, or None if it has no note that can be read."""
        origin = None
        with suppress(InputError):
            if subject.path:
                note = read_record(subject.path.with_suffix(NOTE_SUFFIX), _Note, FORMAT, "evidence")
                origin, folder = Origin(note.rank, note.standing, None), self._root / note.app
                attempt = read_record(folder / f"{note.evidence}.json", _Attempt, FORMAT, "evidence")
                screens = (_screen(step.before, folder / "screens", pictures=False) for step in attempt.steps)
                return origin._replace(screen=next(filter(subject.applies, screens), None))
        return origin

    def _without_secrets(self, subject: Property) -> Property:
        """A property with its quoted texts masked. A password such as `test` may also be part of an id."""

        def hidden(text: str) -> str:
            return mask_text(text, self._secrets)

        def part(old: Part[Line], parse: Callable[[str], Line]) -> Part[Line]:
            lines = (QUOTED.sub(lambda text: f'"{hidden(text[1])}"', str(line)) for line in old.lines)
            return Part(tuple(map(parse, lines)), hidden(old.says))

        return replace(
            subject,
            route=part(Part(subject.route), parse_step).lines,
            title=hidden(subject.title),
            precondition=part(subject.precondition, parse_condition),
            interaction=part(subject.interaction, parse_step),
            postcondition=part(subject.postcondition, parse_condition),
        )


def _keep_step(step: EvidenceStep, folder: Path) -> _Step:
    changes = step.difference
    first, second = _keep_screen(step.before, folder), _keep_screen(step.after, folder)
    return _Step(first, step.move, second, changes.appeared, changes.vanished, step.outcome)


def slug(words: str) -> str:
    """Some words as a file name that any system allows."""
    stem = "-".join(re.findall(r"[^\W_]+", words.casefold()))[:NAME_LENGTH].strip("-")
    return stem if "-" in stem else f"{stem or 'unnamed'}-feature"  # Windows reserves words such as `con`.


def _keep_screen(screen: Screen, folder: Path) -> _Shot:
    hierarchy = write_uiautomator(screen)
    name = _digest(hierarchy)
    if not (path := folder / f"{name}.xml").exists():
        if screen.picture:
            write_atomically(path.with_suffix(screen.picture.suffix), screen.picture.data)
        write_atomically(path, hierarchy)
    return _Shot(name, (screen.size.width, screen.size.height))


def _screen(shot: _Shot, folder: Path, *, pictures: bool) -> Screen:
    hierarchy = load_hierarchy(folder / f"{shot.name}.xml")
    paths = (folder / f"{shot.name}{suffix}" for suffix in PICTURE_SUFFIXES if pictures)
    path = next(filter(Path.is_file, paths), None)
    picture = Picture.from_bytes(read_bytes(path), str(path)) if path else None
    return Screen(Size(*shot.size), picture, hierarchy.widgets, activity=hierarchy.activity)


def _evidence(attempt: _Attempt, folder: Path, screens: dict[str, Screen], *, pictures: bool) -> Evidence:
    def screen(shot: _Shot) -> Screen:
        if shot.name not in screens:
            screens[shot.name] = _screen(shot, folder, pictures=pictures)
        return screens[shot.name]

    steps = (
        EvidenceStep(screen(step.before), step.event, screen(step.after), step.outcome)
        for step in attempt.steps
    )
    return Evidence(attempt.app, attempt.goal, tuple(steps), attempt.start, attempt.recorded)


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=6).hexdigest()

"""Read and write property files."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import TypeVar, cast, get_args

import tomli_w

from aurora_tui.errors import InputError
from aurora_tui.properties.language.expressions import Condition
from aurora_tui.properties.language.model import Part, Property, PropertyStatus
from aurora_tui.properties.language.parsing import parse_condition, parse_step
from aurora_tui.properties.language.python import load_rules
from aurora_tui.properties.language.scope import Scope
from aurora_tui.properties.language.steps import Assert, If, Step
from aurora_tui.properties.language.tokens import LineError
from aurora_tui.reading import well_formed
from aurora_tui.workspace.files import check_format, locked, write_atomically
from aurora_tui.workspace.toml import Node, locate

FORMAT = 1
PARTS = {"precondition": "holds", "interaction": "steps", "postcondition": "holds"}
KEYS = ("format", "title", "status", "origin", "app", "required", "route", *PARTS)
PACKAGE = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)*", re.ASCII)
CONTROL = re.compile(r"[\x00-\x1f\x7f]")
STATUS_VALUE = re.compile(r"(=\s*['\"]+)\w+")

Line = TypeVar("Line")


@dataclass
class LoadedProperties:
    """What was read from a folder of properties."""

    properties: list[Property] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)
    """One for each file that could not be read."""


def load_properties(folder: Path) -> list[Property]:
    """Every property of a folder, whatever its status, by name. The first broken file raises."""
    found = read_folder(folder)
    if found.errors:
        raise found.errors[0]
    return found.properties


def read_folder(folder: Path) -> LoadedProperties:
    """The properties of a folder, and an error for each broken file. A missing folder is an empty one."""
    found, by_name = LoadedProperties(), dict[str, Property]()
    for path in _files(folder):
        try:
            for each in load_file(path):
                # Names become file names, and some systems ignore their case.
                if (first := by_name.setdefault(each.name.casefold(), each)) is not each:
                    raise InputError.at(
                        path, f"{first.path} has a property named {each.name} too; rename one"
                    )
        except InputError as error:
            found.errors.append(error)
    found.properties = [by_name[name] for name in sorted(by_name)]
    return found


def is_property_file(path: Path) -> bool:
    """Whether a file's name is that of a property: TOML or Python, with no leading dot or underscore."""
    return path.suffix.lower() in (".toml", ".py") and not path.name.startswith((".", "_"))


def load_file(path: Path) -> list[Property]:
    """The properties of a file: one if it is TOML, and any number if it is Python."""
    return load_rules(path) if path.suffix.lower() == ".py" else [load_property(path)]


def load_property(path: Path) -> Property:
    """The property of a TOML file, named after the file."""
    return replace(_property(Node.read(path), well_formed(path.stem)), path=path)


def parse_property(text: str, name: str, source: Path | None = None) -> Property:
    """The property in a TOML text. `source` is the file that the text is, or will be, in."""
    return replace(_property(Node.parse(text, source or Path(f"{name}.toml")), name), path=source)


def read_steps(node: Node) -> tuple[Step, ...]:
    """The steps of a list in any TOML file, such as those that log in."""
    return _lines(node, parse_step, Scope().step)


def dump_property(property: Property) -> str:
    """A property as the text of its TOML file."""
    if property.code:
        raise ValueError(f"{property.name} is written in Python, and has no TOML")
    head = {"format": FORMAT, "title": property.title, "status": property.status, "origin": property.origin}
    optional = {"app": property.app, "required": property.required}
    blocks = [tomli_w.dumps(head | {key: value for key, value in optional.items() if value})]
    if property.route:
        blocks.append(_listed("route", property.route))
    for name, key in PARTS.items():
        part: Part[object] = getattr(property, name)
        says = tomli_w.dumps({"says": part.says}) if part.says else ""
        if says or part.lines:
            blocks.append(f"[{name}]\n{says}" + (_listed(key, part.lines) if part.lines else ""))
    return "\n".join(blocks)


def _listed(key: str, lines: Iterable[object]) -> str:
    return f"{key} = [\n" + "".join(f"    {toml_literal(str(line))},\n" for line in lines) + "]\n"


def set_status(path: Path, status: PropertyStatus) -> PropertyStatus:
    """Change the status in a property's file and return the old one. Comments, layout and line ends stay."""
    if path.suffix.lower() == ".py":
        raise InputError.at(
            path, f'a property in Python is changed there: write status="{status}" in its rule'
        )
    with locked(path):
        document = Node.read(path)
        before = _property(document, path.stem).status
        write_atomically(path, _with_status(document.source, status))
    return before


def _with_status(text: str, status: PropertyStatus) -> str:
    lines, places = text.split("\n"), locate(text)
    if number := places.get(("status",)):
        rest = STATUS_VALUE.sub(rf"\g<1>{status}", "\n".join(lines[number - 1 :]), count=1)
        lines[number - 1 :] = [rest]
    else:
        lines.insert(places[("title",)] - 1, f'status = "{status}"' + ("\r" if "\r\n" in text else ""))
    return "\n".join(lines)


def _files(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise InputError.at(folder, f"cannot be read as a folder of properties ({error.strerror})") from None
    return list(filter(is_property_file, paths))


def _property(root: Node, name: str) -> Property:
    check_format(root.path, root.of_kind(dict).get("format", FORMAT), FORMAT)
    entries = root.table(KEYS)
    if "title" not in entries or not entries["title"].of_kind(str).strip():
        raise entries.get("title", root).error('a property needs a title; start with title = "…"')
    scope = Scope()
    precondition: Part[Condition] = _part(
        entries, "precondition", parse_condition, Scope(precondition=True).condition
    )
    interaction = _part(entries, "interaction", parse_step, scope.step)
    postcondition = _part(entries, "postcondition", parse_condition, scope.condition)
    if not postcondition.lines and not any(map(_asserts, interaction.lines)):
        cause = "this property could never fail; add [postcondition] with holds = ['…']"
        raise entries.get("postcondition", root).error(cause)
    return Property(
        name=name,
        title=entries["title"].of_kind(str),
        precondition=precondition,
        interaction=interaction,
        postcondition=postcondition,
        route=read_steps(entries["route"]) if "route" in entries else (),
        status=_status(entries["status"]) if "status" in entries else "accepted",
        origin=entries["origin"].of_kind(str) if "origin" in entries else "tester",
        app=_app(entries["app"]) if "app" in entries else None,
        required="required" in entries and entries["required"].of_kind(bool),
    )


def _status(node: Node) -> PropertyStatus:
    return cast(PropertyStatus, node.check(node.of_kind(str), "status", get_args(PropertyStatus)))


def _app(node: Node) -> str:
    if not PACKAGE.fullmatch(app := node.of_kind(str)):
        raise node.error(f"{app!r} is no package name such as com.example.notes")
    return app


def _part(
    entries: dict[str, Node], name: str, parse: Callable[[str], Line], check: Callable[[Line], None]
) -> Part[Line]:
    if name not in entries:
        return Part()
    key = PARTS[name]
    if not isinstance(entries[name].value, dict):
        raise entries[name].error(f"write [{name}] on a line of its own, and {key} = ['…'] under it")
    part = entries[name].table(("says", key))
    lines = _lines(part[key], parse, check) if key in part else ()
    return Part(lines, part["says"].of_kind(str) if "says" in part else "")


def _lines(node: Node, parse: Callable[[str], Line], check: Callable[[Line], None]) -> tuple[Line, ...]:
    lines = []
    for item in node.items():
        try:
            lines.append(parse(item.of_kind(str)))
            check(lines[-1])
        except LineError as error:
            raise item.error(str(error)) from None
    return tuple(lines)


def _asserts(step: Step | None) -> bool:
    return (
        _asserts(step.then) or _asserts(step.otherwise) if isinstance(step, If) else isinstance(step, Assert)
    )


def toml_literal(line: str) -> str:
    """A line as a TOML string, in the kind of quotes that needs no escapes where there is one."""
    if CONTROL.search(line) or "'''" in line:
        return tomli_w.dumps({"line": line}).removeprefix("line = ").rstrip()
    return f"'''{line}'''" if "'" in line else f"'{line}'"


def problem_in(text: str, path: Path) -> str:
    """What is wrong with a text as the property file at `path`, or "" if nothing is."""
    try:
        parse_property(text, path.stem, Path(path.name))
    except InputError as error:
        return str(error).removeprefix(path.name).lstrip(",: ")
    return ""


def free_path(folder: Path, stem: str) -> Path:
    """The path for a new property's file, numbered if the name is taken. Lock the folder meanwhile."""
    taken = {path.stem.casefold() for path in folder.glob("*.*")}
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return folder / f"{next(name for name in names if name not in taken)}.toml"

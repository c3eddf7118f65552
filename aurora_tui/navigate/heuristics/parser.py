"""Read heuristics files, lay each over the one before, and follow the tester's as it is saved."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import cast, get_args

from aurora_tui.analysis.shapes import SHAPES
from aurora_tui.analysis.vocabulary import WHOLE_LABEL, Phrases, words
from aurora_tui.built_in import shipped_path
from aurora_tui.errors import InputError
from aurora_tui.navigate.heuristics.finder import is_literal, place_of
from aurora_tui.navigate.heuristics.model import (
    Attempt,
    Command,
    Heuristic,
    Heuristics,
    HeuristicStep,
    MotifRole,
    Safety,
)
from aurora_tui.navigate.heuristics.signs import SIGNS
from aurora_tui.navigate.heuristics.verbs import VERBS, WrittenCommand
from aurora_tui.workspace.files import check_format, stamp_of
from aurora_tui.workspace.toml import Node
from aurora_tui.workspace.values.columns import column_name

FORMAT = 1
SECTIONS = ("motifs", "routines", "safety", "meanings", "intents", "sentences", "columns", "fields")
SAFETY_LISTS = ("never", "on_adverts", "on_personal_phones", "detours")
ALLOWING = ("allow", "allow_in_properties")
ACCOUNT_RULES = ("change_credentials", "change_lock", "change_language")
"""The safety rules that are no meanings, since it takes more than a label to break them."""
DROP = "-"
MAX_REPEAT = 50
MAX_NESTING = 8
COMMAS = re.compile("[,\uff0c\u3001\n]")
EMPTY = Heuristics({}, {}, {}, {}, Safety(), {}, {}, ())
TOKEN = re.compile(r'"[^"]*"|[^\s,"]+|"')
OTHER_QUOTES = ("'", "\u2018", "\u201c", "\u201d", "\u201e", "\u00ab")


def parse_heuristics(documents: Sequence[Node], app: str) -> Heuristics:
    """The heuristics of some files for one app, each file laid over those before it.

    Every app's section is checked, though only that of `app` is applied.
    """
    general = EMPTY
    sections: dict[str, list[Node]] = {}
    for document in documents:
        check_format(document.path, document.of_kind(dict).get("format", FORMAT), FORMAT)
        table = document.table(("format", "apps", "sheet", *SECTIONS))
        if "sheet" in table and table["sheet"].value != documents[0].of_kind(dict).get("sheet"):
            raise table["sheet"].error("the headings and secrets of the sheet are built in; remove [sheet]")
        general = _overlay(general, table)
        for package, section in _entries(table, "apps").items():
            sections.setdefault(package, []).append(section)
    by_app: dict[str, Heuristics] = {}
    for package, nodes in sections.items():
        for node in nodes:
            if "." not in package:
                raise node.error(
                    'write the whole package name in quotes, as in [apps."com.example.app".safety]'
                )
            by_app[package] = _overlay(by_app.get(package, general), node.table(SECTIONS))
    return by_app.get(app, general)


def allowances_in(path: Path) -> list[str]:
    """What a heuristics file takes out of the guard's rules, for any app. A broken file is refused."""
    safety = HeuristicsSource(path).current.safety
    table = Node.read(path).table()
    sections = [table, *(section.table() for section in _entries(table, "apps").values())]
    lists = (
        node for section in sections for key, node in _entries(section, "safety").items() if key in ALLOWING
    )
    rules = {*safety.never, *safety.on_adverts, *safety.on_personal_phones}
    meanings = (entry for section in sections for entry in _entries(section, "meanings").items())
    phrases = ((name, each) for name, node in meanings for item in node.items() for each in _split(item))
    dropped = {f"part of {name}" for name, phrase in phrases if name in rules and phrase.startswith(DROP)}
    return sorted(dropped | {item.of_kind(str) for node in lists for item in node.items()})


def _overlay(base: Heuristics, table: Mapping[str, Node]) -> Heuristics:
    """`base` with the sections of one file, or of one app in it, laid over it."""
    meanings = _phrases(base.meanings, _named(table, "meanings", base.meanings).items())
    motif_nodes, routine_nodes = (
        _named(table, "motifs", base.motifs),
        _named(table, "routines", base.routines),
    )
    columns = [(column_name(heading), node) for heading, node in _entries(table, "columns").items()]
    usable = [*base.motifs, *base.routines, *motif_nodes, *routine_nodes]
    motifs = {
        name: _heuristic(base.motifs.get(name), node, meanings, usable) for name, node in motif_nodes.items()
    }
    routines = {name: _attempts(node, meanings, usable) for name, node in routine_nodes.items()}
    links = table["fields"].table(("links",)).get("links") if "fields" in table else None
    merged = Heuristics(
        {**base.motifs, **motifs},
        {**base.routines, **routines},
        meanings,
        _phrases(base.columns, columns),
        _safety(base.safety, table["safety"], meanings) if "safety" in table else base.safety,
        _phrases(base.intents, _of_known_names(table, "intents", base.intents)),
        _phrases(base.sentences, _of_known_names(table, "sentences", base.sentences)),
        tuple(_meanings(links, meanings)) if links else base.links,
    )
    for name, node in (motif_nodes | routine_nodes).items():
        if name in merged.motifs and name in merged.routines:
            raise node.error(f"{name!r} names both a motif and a routine")
        _check_nesting(merged, node, name)
    return merged


def _safety(base: Safety, node: Node, meanings: Collection[str]) -> Safety:
    """`base` with the rules of a `safety` table added. Only `allow` takes one away."""
    table, rules = node.table((*SAFETY_LISTS, *ALLOWING)), [*meanings, *ACCOUNT_RULES]
    allowed = list(_allowed(table["allow"], rules)) if "allow" in table else []

    def added(key: str) -> list[str]:
        names = list(_meanings(table[key], rules)) if key in table else []
        if both := next((name for name in names if name in allowed), None):
            raise table[key].error(f"{both!r} is under both {key} and allow; remove one")
        return list(dict.fromkeys([*getattr(base, key), *names]))

    lists = {key: tuple(name for name in added(key) if name not in allowed) for key in SAFETY_LISTS}
    return Safety(
        **lists,
        allow_in_properties=tuple(added("allow_in_properties")),
        allowed_controls=(*base.allowed_controls, *filter(is_literal, allowed)),
    )


def _allowed(node: Node, rules: Collection[str]) -> Iterator[str]:
    """The rules, "texts" and #ids of an `allow`."""
    for item in node.items():
        for token in _tokens(item):
            yield token if token.startswith(('"', "#")) else item.check(token, "meaning", rules)


def _entries(table: Mapping[str, Node], section: str) -> dict[str, Node]:
    return table[section].table() if section in table else {}


def _named(table: Mapping[str, Node], section: str, known: Collection[str]) -> dict[str, Node]:
    """The entries of a section. A name such as `Buy` is refused, since it would silently not change `buy`."""
    entries, spellings = _entries(table, section), {_key(name): name for name in known}
    for name, node in entries.items():
        if name not in known and (usual := spellings.get(_key(name))):
            raise node.error(f"{name!r} is too like {usual!r}; write that to change it, or take another name")
    return entries


def _heuristic(
    base: Heuristic | None, node: Node, meanings: Collection[str], usable: Collection[str]
) -> Heuristic:
    table = node.table(("about", "blocker", "roles", "attempts"))
    if base is None and "attempts" not in table:
        raise node.error(f"{node.place[-1]!r} is no built-in motif, so it needs attempts")
    base = base or Heuristic()
    return Heuristic(
        table["about"].of_kind(str) if "about" in table else base.about,
        _attempts(table["attempts"], meanings, usable) if "attempts" in table else base.attempts,
        table["blocker"].of_kind(bool) if "blocker" in table else base.blocker,
        _roles(table["roles"]) if "roles" in table else base.roles,
    )


def _roles(node: Node) -> frozenset[MotifRole]:
    names = (item.check(name, "role", get_args(MotifRole)) for item in node.items() for name in _split(item))
    return frozenset(cast(MotifRole, name) for name in names)


def _of_known_names(
    table: Mapping[str, Node], section: str, known: Collection[str]
) -> Iterator[tuple[str, Node]]:
    """A section's entries. Only the shipped file brings new names, since the engine asks for no others."""
    kind = "intent" if section == "intents" else "part of a sentence"
    for name, node in _entries(table, section).items():
        yield node.check(name, kind, known) if known else name, node


def _attempts(node: Node, meanings: Collection[str], usable: Collection[str]) -> tuple[Attempt, ...]:
    return tuple(_attempt(item, meanings, usable) for item in node.items())


def _attempt(node: Node, meanings: Collection[str], usable: Collection[str]) -> Attempt:
    if isinstance(node.value, str):
        return Attempt((_step(node, meanings),))
    table = node.table(("do", "use", "when", "unless", "repeat"))
    if ("do" in table) == ("use" in table):
        raise node.error("an attempt needs either `do` with its steps or `use` with a routine")
    repeat = table["repeat"].of_kind(int) if "repeat" in table else 1
    if not 1 <= repeat <= MAX_REPEAT or (repeat > 1 and "use" in table):
        raise table["repeat"].error(f"repeat goes with `do`, and must be from 1 to {MAX_REPEAT}")
    return Attempt(
        tuple(_step(step, meanings) for step in table["do"].items()) if "do" in table else (),
        table["use"].check(table["use"].of_kind(str), "routine or motif", usable) if "use" in table else None,
        _condition(table["when"], meanings) if "when" in table else (),
        _condition(table["unless"], meanings) if "unless" in table else (),
        repeat,
    )


def _step(node: Node, meanings: Collection[str]) -> HeuristicStep:
    """Parse a step such as `tap skip, "Maybe later", #close or press back`."""
    alternatives: list[list[str]] = [[]]
    for token in _tokens(node):
        if token == "or":
            alternatives.append([])
        else:
            alternatives[-1].append(token)
    if not all(alternatives):
        raise node.error("a step, and each part after `or`, must start with a verb such as tap")
    commands = []
    for name, *arguments in alternatives:
        verb = VERBS[node.check(name, "verb", VERBS)]
        commands.append(Command(name, verb.check(WrittenCommand(name, tuple(arguments), node, meanings))))
    return tuple(commands)


def _condition(node: Node, meanings: Collection[str]) -> tuple[str, ...]:
    """Parse the signs and targets of a `when` or an `unless`."""
    names = [(item, token) for item in node.items() for token in _tokens(item) if token != "or"]
    known = [*SIGNS, *SHAPES, *meanings]
    return tuple(
        name if is_literal(name) else item.check(name, "sign or meaning", known) for item, name in names
    )


def _tokens(node: Node) -> list[str]:
    tokens = TOKEN.findall(node.of_kind(str))
    if '"' in tokens:
        raise node.error("a quotation mark is not closed")
    for token in tokens:
        if token.startswith("@") and not place_of(token):
            raise node.error(f"{token!r} is no place; write percentages across and down, as in @50/82")
        if token.startswith(OTHER_QUOTES):
            raise node.error('text goes in straight double quotes: "Save"')
        if token in ("#", '""'):
            raise node.error(f"{token} names nothing")
    return tokens


def _check_nesting(heuristics: Heuristics, node: Node, name: str) -> None:
    reached = {name}
    for _ in range(MAX_NESTING):
        reached = {attempt.use for user in reached for attempt in heuristics.attempts_of(user) if attempt.use}
    if reached:
        raise node.error(f"{name!r} leads through `use` in a circle, or more than {MAX_NESTING} deep")


def _meanings(node: Node, meanings: Collection[str]) -> Iterator[str]:
    for item in node.items():
        yield from (item.check(name, "meaning", meanings) for name in _split(item))


def _phrases(base: Mapping[str, Phrases], entries: Iterable[tuple[str, Node]]) -> dict[str, Phrases]:
    """`base` with the phrases of `entries` added, or dropped. An entry's first line gives its examples."""
    merged = dict(base)
    for name, node in entries:
        lines = [_split(item) for item in node.items()] or [[]]
        written = [phrase for line in lines for phrase in line]
        taken = [phrase.removeprefix(DROP) for phrase in written if phrase.startswith(DROP)]
        dropped = {"", *map(_key, taken)}
        before = merged.get(name, Phrases(()))
        own = (*before.added, *written) if name in base else ()
        listed, examples, added = (
            tuple(phrase for phrase in phrases if not phrase.startswith(DROP) and _key(phrase) not in dropped)
            for phrases in ((*before.listed, *written), (*before.examples, *lines[0]), own)
        )
        merged[name] = Phrases(listed, examples, added, (*before.dropped, *taken))
    return merged


def _key(phrase: str) -> str:
    return "".join(words(phrase.removeprefix(WHOLE_LABEL)))


def _split(node: Node) -> list[str]:
    return [part.strip() for part in COMMAS.split(node.of_kind(str)) if part.strip()]


class HeuristicsSource:
    """The heuristics in force: the shipped ones, a workspace's over them, and its app's section on top."""

    def __init__(self, overrides: Path | None = None, app: str = "") -> None:
        self._overrides = overrides
        self._app = app
        self._shipped = Node.read(shipped_path("heuristics.toml"))
        self._stamp = self._saved()
        self.current = self._load()
        self.error: str | None = None
        """Why the latest save was refused. The version before it stays in force."""

    def reload(self) -> bool:
        """Read the file if it was saved since, and say whether it was."""
        stamp = self._saved()
        if stamp == self._stamp:
            return False
        self._stamp = stamp
        try:
            self.current, self.error = self._load(), None
        except InputError as error:
            self.error = str(error)
        return True

    def _load(self) -> Heuristics:
        overrides = [Node.read(self._overrides)] if self._overrides and self._stamp else []
        return parse_heuristics([self._shipped, *overrides], self._app)

    def _saved(self) -> object:
        return self._overrides and stamp_of(self._overrides)

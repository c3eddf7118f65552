"""Selectors in uiautomator2's terms: its keywords where they mean just the same, else an XPath.

Its `child` and `sibling` chains are not used: the server counts their matches otherwise than Kea2 does.
Nor is `textContains`, which heeds case in some calls and not in others.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from aurora_tui.properties.export.source import NoEquivalentError, literal
from aurora_tui.screen.roles import LISTS
from aurora_tui.screen.selector import STATES, Match, Relation, Selector, Template
from aurora_tui.screen.selector_index import GAPS, as_dumped
from aurora_tui.screen.widget import INPUT_CLASSES

ATTRIBUTES = {"text": "text", "description": "content-desc", "hint": "hint"}
AXES = {
    "has": ".//*[{}]",
    "without": "not(.//*[{}])",
    "inside": "ancestor::*[{}]",
    "child of": "parent::*[{}]",
    "beside": "(preceding-sibling::* | following-sibling::*)[{}]",
}
WIDGET_CLASSES = (
    *("Button", "CheckBox", "CheckedTextView", "EditText", "ImageButton", "ImageView"),
    *("ProgressBar", "RadioButton", "SeekBar", "Spinner", "Switch", "TextView", "ToggleButton"),
)
XPATH_ONLY_STATES = ("editable", "long_clickable")
ROW = f"@clickable='true' or re:test(name(..), '({'|'.join(LISTS)})$')"
AWKWARD = re.compile(r"['{}]")
SPECIAL_IN_PATTERNS = re.compile(r"[][\\.^$*+?()|{}]")


@dataclass(frozen=True)
class ExportedSelector:
    """A selector as Python source for uiautomator2."""

    kind: Literal["keywords", "xpath", "nearest"]
    arguments: str
    """The source of the arguments that name the widget, which a helper takes after `d`."""

    def call(self, helper: str) -> str:
        """The source that calls a helper on this selector."""
        return f"{helper}(d, {self.arguments})"

    def exists(self, device: str = "d") -> str:
        """The source that tests whether the widget is in view."""
        if self.kind == "nearest":
            return self.call("in_view")
        return f"{device}{'.xpath' if self.kind == 'xpath' else ''}({self.arguments}).exists"


@dataclass(frozen=True)
class SelectorTranslator:
    """The translator of one app's selectors into Python source."""

    app: str
    text: Callable[[str | Template], str]
    """The function that gives a text's Python source."""

    def of(self, selector: Selector, *, by_xpath: bool = False) -> ExportedSelector:
        """The source for a selector. A `random` position is left to the caller."""
        position = selector.position if isinstance(selector.position, int) else None
        if selector.relations and (last := selector.relations[-1]).link in GAPS:
            wanted = replace(selector, relations=selector.relations[:-1], position=None)
            arguments = [literal(last.link), self._xpath(wanted), self._xpath(last.other)]
            arguments += [] if position is None else [f"position={position}"]
            return ExportedSelector("nearest", f"nearest({', '.join(arguments)})")
        if by_xpath or position is not None or not _suits_keywords(selector):
            return ExportedSelector("xpath", self._xpath(selector))
        keywords = {
            "resourceId": selector.id and literal(self._full_id(selector.id)),
            "className": selector.class_name and literal(_full_class(selector.class_name)),
            **{match.field: self.text(match.value) for match in selector.matches},
            **{STATES[state][0]: str(STATES[state][1]) for state in selector.states},
        }
        return ExportedSelector(
            "keywords", ", ".join(f"{key}={value}" for key, value in keywords.items() if value)
        )

    def exceptions(self, selector: Selector, also: Selector) -> ExportedSelector:
        """The source for the widgets that match the first selector and not the second."""
        return ExportedSelector("xpath", self._xpath(selector, also))

    def _xpath(self, selector: Selector, unless: Selector | None = None) -> str:
        texts: list[str] = []
        path = self._path(selector, texts) + (f"[not({self._test(unless, texts)})]" if unless else "")
        return f"xpath({', '.join([literal(path), *texts])})" if texts else literal(path)

    def _path(self, selector: Selector, texts: list[str]) -> str:
        links = [relation.link for relation in selector.relations]
        if "near" in links:
            at = links.index("near")
            wanted = replace(selector, relations=selector.relations[:at], position=None)
            anchor = self._path(selector.relations[at].other, texts)
            group = f"ancestor::*[{ROW} or .//*[{self._test(wanted, texts)}]][1]"
            path = f"{anchor}/{group}//*[{self._test(wanted, texts)}]"
            path += "".join(f"[{self._relation(each, texts)}]" for each in selector.relations[at + 1 :])
        else:
            path = f"//*[{self._test(replace(selector, position=None), texts)}]"
        if isinstance(selector.position, int):
            return f"({path})[{'last()' if selector.position < 0 else selector.position + 1}]"
        return path

    def _test(self, selector: Selector, texts: list[str]) -> str:
        """A predicate on one node. Texts that cannot stand in it are added to `texts`, in order."""
        if selector.position is not None:
            raise NoEquivalentError(f"a position inside a relation, as in `{selector}`")
        tests = [f"@resource-id={_string(self._full_id(selector.id), texts)}"] if selector.id else []
        tests += [_class_test(selector.class_name, texts)] if selector.class_name else []
        tests += [self._match(match, texts) for match in selector.matches]
        tests += map(_state_test, selector.states)
        tests += [self._relation(relation, texts) for relation in selector.relations]
        return " and ".join(tests) or "@bounds"

    def _relation(self, relation: Relation, texts: list[str]) -> str:
        if relation.link not in AXES:
            raise NoEquivalentError(f"`{relation}` inside or before another relation")
        return AXES[relation.link].format(self._test(relation.other, texts))

    def _match(self, match: Match, texts: list[str]) -> str:
        if isinstance(match.value, str):
            text = as_dumped(match.value)
            value = _string(SPECIAL_IN_PATTERNS.sub(r"\\\g<0>", text) if match.partly else text, texts)
        else:
            texts.append(f"re.escape({self.text(match.value)})" if match.partly else self.text(match.value))
            value = "{}"
        attribute = f"@{ATTRIBUTES[match.field]}"
        return f"re:test({attribute}, {value}, 'i')" if match.partly else f"{attribute}={value}"

    def _full_id(self, name: str) -> str:
        return name if ":id/" in name or not re.fullmatch(r"[\w.]+", name) else f"{self.app}:id/{name}"


def _suits_keywords(selector: Selector) -> bool:
    """Whether uiautomator2's keywords mean just what the selector does.

    An apostrophe rules them out, since Kea2 pastes a precondition's keywords into an XPath as they are.
    """
    fields = [match.field for match in selector.matches] + [STATES[state][0] for state in selector.states]
    fixed = "".join(
        [selector.id, selector.class_name, *(m.value for m in selector.matches if isinstance(m.value, str))]
    )
    return (
        bool(fields or selector.id or selector.class_name)
        and not selector.relations
        and not any(match.partly for match in selector.matches)
        and len(set(fields)) == len(fields)
        and not {"hint", *XPATH_ONLY_STATES} & set(fields)
        # The server takes `checked` for `checkable` when it is given both.
        and not {"checked", "checkable"} <= set(fields)
        and (not selector.class_name or "." in _full_class(selector.class_name))
        and "'" not in fixed
        and as_dumped(fixed) == fixed
    )


def _full_class(name: str) -> str:
    return f"android.widget.{name}" if name in WIDGET_CLASSES else name


def _class_test(name: str, texts: list[str]) -> str:
    """The XPath test for a class. uiautomator2 names each node after its class, with a dot for a `$`."""
    tag = _full_class(name).replace("$", ".")
    if "." in _full_class(name):
        return f"name()={_string(tag, texts)}"
    return f"re:test(name(), {_string(f'[.]{tag}$', texts)})"


def _state_test(state: str) -> str:
    if state == "editable":
        return f"re:test(name(), '({'|'.join(INPUT_CLASSES)})$')"
    name, wanted = STATES[state]
    return f"@{name.replace('_', '-')}='{str(wanted).lower()}'"


def _string(text: str, texts: list[str]) -> str:
    if not AWKWARD.search(text):
        return f"'{text}'"
    texts.append(literal(text))
    return "{}"

"""An item's own page: the story that it tells without any list, and the page as a place of its own."""

from dataclasses import replace

from aurora_tui.analysis.screen import analyse
from aurora_tui.generate.lifecycle.collection import Collection, ItemControls, NewItem, need
from aurora_tui.generate.lifecycle.entries import NAME, Entry
from aurora_tui.generate.lifecycle.forms import FormFinisher
from aurora_tui.generate.lifecycle.item_stories import NEW
from aurora_tui.generate.lifecycle.pilot import VIEWPORTS, prefixed
from aurora_tui.generate.lifecycle.places import Place, is_overlay
from aurora_tui.generate.lifecycle.selectors import item_name
from aurora_tui.generate.lifecycle.stage import Stage, Take
from aurora_tui.properties.language import expressions as e
from aurora_tui.properties.language import steps as s
from aurora_tui.screen import Screen
from aurora_tui.screen.selector import Match, Selector

OUTER = "outer_"
"""The prefix of the variables with which a route makes the item that it leads into."""


def is_page_of(word: str, screen: Screen) -> bool:
    """Whether a screen's title has the word of an item's name."""
    structure = analyse(screen).structure
    return word in structure.document_title or bool(structure.title and word in structure.title.text)


def story_of_own_page(stage: Stage, item: NewItem) -> None:
    """A new item's page shows what was typed, and then what was changed."""
    pilot, title = stage.pilot, f"The page of a new {item.noun} shows what was saved"
    says = f"Add a new {item.noun}, and change it if its page offers that."
    with stage.take("edit", item.source, title, says) as take:
        pilot.do(*item.add)
        shown = _shown_texts(stage, item.form.texts)
        need(shown, "page of the new item")
        for selector in shown.values():
            take.notice(str(selector), "Its page has each text that was saved.")
        before_change = len(pilot.steps)
        if not _change(stage, take, item, shown):
            del pilot.steps[before_change:]


def page_of(stage: Stage, item: NewItem, items: Collection) -> Place | None:
    """Open an item from its list, and return its page if that is a new one and no form.

    The route names this very item, and makes it again where it is missing.
    """
    pilot = stage.pilot
    pilot.evaluator.remembered[NAME] = item.word
    ItemControls(stage, items).show()
    tap, before = s.Touch(items.name.handle.filled({NAME: item.word})), pilot.screen
    pilot.do(tap)
    screen = pilot.screen
    is_page = screen.package == before.package and not (is_overlay(screen) or stage.is_form(screen))
    name = Selector(matches=(Match("text", item.word, partly=True),))
    if not is_page or stage.atlas.here or not name.exists(screen):
        return None
    making = tuple(
        replace(step, value=e.Constant(item.word)) if isinstance(step, s.Let) and step.name == NAME else step
        for step in items.add
    )
    route = (*items.place.route, *prefixed(making, OUTER), tap)
    return Place([screen], route, items.place, (tap,), item=items.one, item_name=name)


def _shown_texts(stage: Stage, entries: list[Entry]) -> dict[str, Selector]:
    """The selector for each typed text that the page in front shows outside of fields, by its variable."""
    pilot, shown = stage.pilot, dict[str, Selector]()
    with pilot.instead():
        for screen in pilot.viewports(VIEWPORTS):
            for variable in (each.variable for each in entries if each.variable not in shown):
                if name := item_name(str(pilot.value_of(variable)), variable, screen):
                    shown[variable] = name.shown
            if len(shown) == len(entries):
                break
    return shown


def _change(stage: Stage, take: Take, item: NewItem, shown: dict[str, Selector]) -> bool:
    """Change the item whose page is in front and expect the new texts there. Return whether that was done."""
    pilot = stage.pilot
    pilot.scanner.seek(lambda _: stage.control_for(["edit"]) is not None, "the way to edit", VIEWPORTS)
    if not ((button := stage.control_for(["edit"])) and (target := pilot.selector(button))):
        return False
    texts = [(each, pilot.value_of(each.variable)) for each in item.form.texts]

    def has_own_text(screen: Screen) -> bool:
        return any(each.is_held_by(w, word) for w in stage.entry_fields(screen) for each, word in texts)

    # The form may open at a field for comments, far under the item's own.
    if not pilot.tries(s.Touch(target)) or not (
        has_own_text(pilot.screen) or pilot.scanner.seek(has_own_text, "its fields", VIEWPORTS)
    ):
        return False
    form = FormFinisher(stage, item.source).change(NEW, item.form)
    changed = [variable for variable in shown if any(each.variable == NEW + variable for each in form.texts)]
    names = [str(word) for _, word in texts[:1]] + [str(pilot.value_of(each.variable)) for each in form.texts]
    is_back = any(is_page_of(name, pilot.screen) for name in names)
    if not (changed and form.is_submitted and is_back) or any(pilot.find(each.target) for each in form.texts):
        return False
    for variable in changed:
        take.expect(str(prefixed(shown[variable], NEW)), "After the change it has the new texts.")
    return True

"""The patterns about a page's own widgets: its switches, choices, links, buttons and pictures."""

from collections.abc import Iterator

from aurora_tui.analysis.lists import ICON_WIDTH
from aurora_tui.analysis.structure import Structure
from aurora_tui.generate.pages import ITEM
from aurora_tui.generate.patterns.intents import submit_button
from aurora_tui.generate.patterns.naming import outline
from aurora_tui.generate.patterns.pattern import Claim, Pattern, Rule
from aurora_tui.generate.patterns.segment import TraceSegment
from aurora_tui.screen import Widget
from aurora_tui.screen.roles import is_in_web_view
from aurora_tui.screen.selector import Selector, quoted

MOST_KEPT = 5
"""The most widgets that one property says a page keeps."""
CHANGING = frozenset({"delete", "delete_all", "move", "search", "mark", "submit", "confirm", "next"})
"""The meanings of the controls after which a page may rightly look different."""
MAIN = frozenset({"add", "add_to_cart"})
"""The meanings of a page's main button."""
SCREENS_FOR_INVARIANT = 4
NEARLY_ALWAYS = 0.7


def control_flips(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that a switch flips, a choice is marked, or a button's words turn into their opposite."""
    start, app_model = segment.start, segment.app_model
    stays = app_model.page(start.before) is segment.page is app_model.page(start.after)
    if not (stays and segment.flip):
        return
    was, now = segment.flip
    lasting = " after a restart" if segment.did("restart") else " for good" if len(segment.steps) > 1 else ""
    direction = "on" if "checked" in now.states else "off" if "unchecked" in now.states else "over"
    says = f"It is {now.states[-1]}." if now.states else f"It now says {now.matches[0].value}."
    title = f"{segment.label} on {segment.page.name} switches {direction}{lasting}"
    yield Claim(title, says, [str(now)], [str(was)])


TOGGLE = Pattern(
    "toggle",
    meanings=("mark",),
    marks_items=True,
    look_at="item",
    variations=("restart", "from collection", "watch"),
    rules=(Rule(control_flips, ("return", "second look")),),
)


def choice_is_shown(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that a page shows what was chosen in its menu."""
    start = segment.start
    if segment.item or not start.target or not segment.app_model.structure(start.before).is_overlay:
        return
    choice = segment.naming.labelled(start.target, start.before)
    if choice and choice.exists(segment.after.screen) and not choice.exists(segment.before.screen):
        title = f"{segment.page.name} shows {segment.label} once it is chosen"
        yield Claim(title, "The page shows the choice.", [str(choice)], [f"no {choice}"])


CHOOSE = Pattern(
    "choose",
    priority=0.4,
    opened_fields="leave",
    variations=("after attaching",),
    rules=(Rule(choice_is_shown),),
)


def named_page_opens(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that a control opens the page or the dialog that bears its name."""
    app_model, start, title = segment.app_model, segment.start, segment.after.title
    if segment.item or not (title and start.target) or start.target in segment.before.tabs:
        return
    is_new = app_model.page(start.after) is not segment.page and start.after.package == app_model.app
    if is_new and title.text.casefold() == segment.label.casefold() and not segment.after.counters:
        says, holds = f"The title is {title.text}.", [quoted(title.text)]
        yield Claim(
            f"{segment.label} opens from {segment.page.name}",
            says,
            holds,
            proves_page=True,
            only_navigates=True,
        )


NAVIGATE = Pattern(
    "navigate", priority=0.75, opened_fields="leave", rules=(Rule(named_page_opens, ("own step",)),)
)


def widgets_are_kept(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that a page keeps its buttons over a visit to another, and its pictures over a choice too."""
    app_model, page, steps = segment.app_model, segment.page, segment.steps
    passed, start = [app_model.page(step.after) for step in steps], app_model.page(segment.start.before)
    is_in_item = segment.item and segment.evidence.start > segment.first
    is_deeper = is_in_item or (start is not page and not start.is_overlay)
    if is_deeper or segment.meanings & CHANGING or not all(map(app_model.is_own, passed)):
        return
    has_left = any(not each.is_overlay for each in passed[:-1] if each is not page)
    is_visit = has_left and segment.goes_back(steps[-1]) and not segment.did("type")
    is_choice = len(steps) > 1 and steps[-1].move.gesture == "tap" and segment.meanings <= {"edit"}
    if not (is_visit or is_choice):
        return
    buttons, pictures = [], []
    for widget, selector in reversed(_own_widgets(segment, segment.before).items()):
        shown = [selector.exists(each.screen) for each in page.screens]
        if _is_picture(widget, segment.before):
            # A picture that every screen of the page has is decoration.
            pictures += [] if all(shown) else [selector]
        elif is_visit and shown[0]:
            buttons.append(selector)
    occasion = f"a visit to {segment.label}" if is_visit else segment.label
    for what, selectors in (("buttons", buttons), ("pictures", pictures)):
        lost = [each for each in selectors if not each.exists(segment.after.screen)]
        if lines := sorted(map(str, list(dict.fromkeys([*lost, *selectors]))[:MOST_KEPT])):
            title = f"{page.name} keeps its {what} after {occasion}"
            doubt = f"{lost[0]} was gone afterwards" if lost else ""
            yield Claim(title, "It shows what it showed before.", lines, lines, doubt=doubt)


def main_button_stays(segment: TraceSegment) -> Iterator[Claim]:
    """Claim, as an invariant, that a page which nearly always has its main button always has it."""
    structure = segment.before
    screens = [each for each in segment.page.screens if not each.screen.keyboard]
    if len(screens) < SCREENS_FOR_INVARIANT:
        return
    for widget in _main_buttons(segment):
        label, button = structure.label(widget), segment.naming.control(widget, structure.screen)
        lacking = [each for each in screens if not button.exists(each.screen)]
        is_replaced = any(
            len(each.controls) - len(each.rows) >= len(structure.controls) - len(structure.rows)
            for each in lacking
        )
        is_anchor = str(button) in segment.naming.anchors(structure.screen)
        if len(lacking) <= (1 - NEARLY_ALWAYS) * len(screens) and not (is_replaced or is_anchor):
            yield Claim(f"{segment.page.name} always offers {label}", f"{label} is there.", [str(button)])


KEEP = Pattern("keep", rules=(Rule(widgets_are_kept), Rule(main_button_stays, ("start",))))


def picture_comes_and_goes(segment: TraceSegment) -> Iterator[Claim]:
    """Claim that adding gives a page a picture that it lacked, and that removing takes it away."""
    fetches = any(step.after.package != segment.app_model.app for step in segment.steps)
    adds, removes = fetches or "add" in segment.meanings, "delete" in segment.meanings
    if segment.item or segment.texts or adds == removes:
        return
    richer, poorer = (segment.after, segment.before) if adds else (segment.before, segment.after)
    pictures = (each for w, each in _own_widgets(segment, richer).items() if _is_picture(w, richer))
    picture = next((each for each in pictures if not each.exists(poorer.screen)), None)
    if picture and adds:
        title = f"{segment.label} adds to {segment.page.name}"
        yield Claim(title, "The page shows what was added.", [str(picture)], [f"no {picture}"])
    elif picture:
        title = f"{segment.label} takes away from {segment.page.name}"
        yield Claim(title, "The page no longer shows it.", [f"no {picture}"], [f"count {picture} == 1"])


ATTACH = Pattern("attach", rules=(Rule(picture_comes_and_goes),))


def _main_buttons(segment: TraceSegment) -> Iterator[Widget]:
    structure, intents = segment.before, segment.intents
    submit = submit_button(structure, intents) if structure.fields else None
    for widget in _own_widgets(segment, structure):
        if widget in structure.controls and widget != submit and intents.of(widget, structure) & MAIN:
            yield widget


def _own_widgets(segment: TraceSegment, structure: Structure) -> dict[Widget, Selector]:
    """The selectors of the buttons and pictures that belong to no row or dock, and do not leave the page."""
    found = {}
    for widget in structure.front:
        is_button = structure.control_of(widget) == widget and not (widget.editable or widget.checkable)
        if not (is_button or _is_picture(widget, structure)):
            continue
        leaves = widget in structure.tabs or (is_button and "up" in segment.intents.of(widget, structure))
        is_in_row = structure.row_of(widget) or structure.may_be_cut(widget) or structure.is_docked(widget)
        # A web page's links are mostly its site's menu, of which every page would say the same.
        is_link = is_button and widget.kind == "View" and is_in_web_view(widget, structure.screen)
        if (
            leaves
            or is_link
            or is_in_row
            or segment.app_model.signature(widget, structure.screen).endswith(ITEM)
        ):
            continue
        plain = outline(widget, structure)
        if selector := plain if plain.id else segment.naming.labelled(widget, structure.screen):
            found[widget] = selector
    return found


def _is_picture(widget: Widget, structure: Structure) -> bool:
    """Whether a widget is an image that is larger than an icon."""
    is_image = "Image" in widget.kind or bool(widget.description and not structure.control_of(widget))
    return is_image and widget.box.width > ICON_WIDTH * structure.screen.size.width

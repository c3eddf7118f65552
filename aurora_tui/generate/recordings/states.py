"""The effects on a page's own state: a switch flips, a choice is shown, or a text or an icon changes."""

from collections.abc import Iterator
from dataclasses import replace

from aurora_tui.analysis.lists import Row
from aurora_tui.analysis.structure import Structure
from aurora_tui.generate.evidence import EvidenceStep
from aurora_tui.generate.pages import general_id
from aurora_tui.generate.patterns.naming import WORDS, outline, stating
from aurora_tui.generate.recordings.figures import readings
from aurora_tui.generate.recordings.listing import column, kin_of, like, row_with, showing
from aurora_tui.generate.recordings.task import LABEL_LENGTH, Chosen, Effect, RecordedTask
from aurora_tui.screen import Widget
from aurora_tui.screen.look import look_of
from aurora_tui.screen.roles import namer_of, row_of
from aurora_tui.screen.selector import Relation, Selector, quoted

ONE_OF_MANY = ("RadioButton", "CheckedTextView")
"""The classes that a second tap does not uncheck."""
SETTING_WIDTH = 0.9
"""The least that a setting's row fills of the screen's width."""
MOST_TEXTS = 3
"""If more of a page's texts change, it shows something else, and none of them is the effect."""


def switch_flips(task: RecordedTask) -> Effect | None:
    """The effect that a switch turns to its other state, and its neighbour does not."""
    step, before = task.doing[0], task.structure(task.cause)
    if not _is_tap_in_place(task) or step.target is None:
        return None
    flipped = (w for w in _switches_of(step.target, before) if _twin(w, task.after, checked=not w.checked))
    if (switch := next(flipped, None)) is None:
        return None
    item, row = None, _item_with(switch, task)
    if row:
        item = task.item(row, task.cause)
        selector = task.naming.in_item(switch, row, item.variable, step.before)
    else:
        selector = _switch_selector(switch, task)
    name = "The tick of an item" if row else task.label_of(step) or "The switch"
    place, is_on = task.where("on"), stating(selector, "checked")
    if switch.kind.endswith(ONE_OF_MANY) and not switch.checked:
        was_off = [str(stating(selector, "unchecked"))]
        return Effect(f"{name}{place} can be chosen", "It is checked.", [str(is_on)], was_off, chosen=item)
    holds, remember = [f"count {is_on} == 1 - $was"], [f"let was = count {is_on}"]
    says = "It is on if it was off, and off if it was on."
    if not row and (neighbour := _steady_neighbour(switch, task)):
        holds.append(f"count {neighbour} == $other")
        remember.append(f"let other = count {neighbour}")
        says += " The switch next to it is as it was."
    return Effect(f"{name}{place} switches on and off", says, holds, remember=remember, chosen=item)


def choice_is_shown(task: RecordedTask) -> Effect | None:
    """The effect that a page shows the option that was picked in a dialog, a menu or a list."""
    step, options, after = task.doing[0], task.structure(task.cause), task.after
    if not (step.target and task.returns and task.cause == task.base + 1) or task.typed or task.is_called_off:
        return None
    option, opener = namer_of(step.target, step.before), task.steps[task.base]
    stays_open = all(task.page(n) is task.page(task.cause) for n in range(task.cause, len(task.steps)))
    if not (stays_open and len(task.doing) <= 2 and option.text and len(like(option, options)) > 1):
        return None
    choices = _options_like(option, options)
    shown = (w for w in after.front if w.text == option.text and not w.editable)
    widget = next((w for w in shown if all(w.text != old.text for old in like(w, task.before))), None)
    if widget is None or step.move.gesture != "tap" or not (choices or options.is_overlay):
        return None
    plain, row = outline(widget, after), row_with(widget, after)
    caption = row.title if row and row.title != widget and len(like(widget, after)) > 1 else None
    near = f" near {quoted(caption.text)}" if caption else ""
    headings = [each.text for each in (caption, options.title) if each] + [task.label_of(opener)]
    listed = {w.text for w in like(option, options) if w != options.title}
    setting = next((each for each in headings if each not in listed), "")
    title = f"What is chosen{f' under {quoted(setting)}' if setting else ''} is shown{task.where('on')}"
    # In another language, no selector would find its widget.
    if choices and "language" not in task.intents.of_label(setting) | task.meanings_of(opener):
        chosen, line = Chosen(option, choices, task.cause, "choice"), f"{showing(plain, 'choice')}{near}"
        return Effect(title, "The page shows that option.", [line], chosen=chosen)
    line = f"{plain} {quoted(option.text)}{near}"
    return Effect(title, f"The page shows {quoted(option.text)}.", [line], [f"no {line}"])


def look_changes(task: RecordedTask) -> Effect | None:
    """The effect that a control looks different after a tap, though the hierarchy has it as before."""
    step, structure = task.doing[0], task.structure(task.cause)
    if not (step.target and _is_tap_in_place(task) and _may_switch(step.target, task) and changes_look(step)):
        return None
    # A button that opens or closes something may look different too. A mark may bring a notice.
    if len(task.after.controls) != len(structure.controls) and "mark" not in task.meanings_of(step):
        return None
    item, row = None, _item_with(step.target, task)
    if row:
        item = task.item(row, task.cause)
        button = task.naming.in_item(step.target, row, item.variable, step.before)
    else:
        button = _whole_control(step.target, task)
    return Effect(
        f"{task.label_of(step) or 'The button'}{task.where('on')} shows that it was switched",
        "It looks different.",
        [f"look of {button} != $look"],
        remember=[f"let look = look of {button}"],
        chosen=item,
    )


def look_is_restored(task: RecordedTask) -> Effect | None:
    """The effect that a second tap gives a control the look that it had before the first."""
    first, second = task.steps[task.since - 1], task.steps[-1]
    if not (first.target and first.target == second.target and changes_look(first)) or task.doing[1:]:
        return None
    if look_of(first.target, first.before) != look_of(first.target, second.after):
        return None
    holds = [f"look of {_whole_control(first.target, task)} == $look"]
    return Effect("and a second tap takes that back", "It looks as it did at first.", holds)


def texts_change(task: RecordedTask) -> Effect | None:
    """The effect that a few of the page's own texts change: a word to another, or a number to any other."""
    if not _stays_on_page(task) or task.steps[-1].move.gesture not in ("tap", "enter"):
        return None
    changed = list(readings(task))
    if not 0 < len(changed) <= MOST_TEXTS:
        return None
    title = f"{task.label_of(task.doing[0]) or 'A tap'} changes what is shown{task.where('on')}"
    words = [each for each in changed if _is_wording(each[1].text) and _is_wording(each[2].text)]
    if words and not task.typed:
        selector, old, new = words[0]
        says = f"It says {quoted(new.text)} in place of {quoted(old.text)}."
        return Effect(title, says, [f"{selector} {quoted(new.text)}"], [f"{selector} {quoted(old.text)}"])
    # A number may have changed by itself, unless it is what the recording was made to show.
    if not (task.is_last or "delete" in task.meanings):
        return None
    selector, old, new = changed[0]
    says = f"The text has changed, as {quoted(old.text)} did to {quoted(new.text)}."
    holds = [f"no {showing(column(old, task.before), 'before')}"]
    return Effect(title, says, holds, [str(selector)], [f"let before = text of {selector}"])


def notice_appears(task: RecordedTask) -> Effect | None:
    """The effect that the app says in a few new words what it has done, at the end of a recording."""
    if not (task.is_last and _stays_on_page(task)) or any(step.move.gesture != "tap" for step in task.doing):
        return None
    before, after = task.before, task.after
    new = [w for w in after.front if w.text and not (w.editable or before.showing(w.text))]
    notices = (w for w in new if _is_wording(w.text) and not (after.control_of(w) or row_with(w, after)))
    if len(new) > MOST_TEXTS or (notice := next(notices, None)) is None:
        return None
    line = f"{outline(notice, after)} {quoted(notice.text)}"
    title = f"{task.label_of(task.doing[0]) or 'A tap'} is answered with {quoted(notice.text)}"
    return Effect(title, f"The app says {quoted(notice.text)}.", [line], [f"no {line}"])


def changes_look(step: EvidenceStep) -> bool:
    """Whether a tap left its control where it was and as it was, but for how it looks."""
    control = step.target
    if control is None or step.move.gesture != "tap" or control.editable or control.selected:
        return False
    twins = (w for w in step.after.top if (w.box, w.state) == (control.box, control.state))
    if (twin := next(twins, None)) is None:
        return False
    if [w.state for w in step.before.descendants(control)] != [w.state for w in step.after.descendants(twin)]:
        return False
    looks = look_of(control, step.before), look_of(twin, step.after)
    return None not in looks and looks[0] != looks[1]


def _item_with(control: Widget, task: RecordedTask) -> Row | None:
    """The item that a control is part of, if all the rows of its list are alike, as settings are not."""
    structure = task.structure(task.cause)
    row = row_with(control, structure)
    is_tick = control.kind == "CheckBox" and not (control.text or control.resource_id.startswith("android:"))
    if row is None or control.kind.startswith("Switch"):
        return None
    if not (is_tick or task.app_model.item_of(control, structure.screen)):
        return None
    kin, kinds = kin_of(row, structure), {w.kind for w in (control, *structure.screen.descendants(control))}
    is_list = len(kin) > 1 or (is_tick and structure.is_listed(row.widget))
    return (
        row
        if is_list and all(kinds <= {w.kind for w in (each.widget, *each.parts)} for each in kin)
        else None
    )


def _may_switch(control: Widget, task: RecordedTask) -> bool:
    """Whether a control is an icon, a mark or a setting's row. A tab or a chip stays as it is when chosen."""
    step, structure = task.doing[0], task.structure(task.cause)
    if control in structure.tabs or ((row := _item_with(control, task)) and row.widget == control):
        return False
    is_icon = not any(WORDS.search(w.text) for w in (control, *step.before.descendants(control)))
    is_row = control.box.width >= SETTING_WIDTH * step.before.size.width
    return is_icon or is_row or "mark" in task.meanings_of(step)


def _stays_on_page(task: RecordedTask) -> bool:
    """Whether the task leaves its page only for dialogs and menus, and cancels none."""
    is_direct = all(task.structure(n).is_overlay for n in range(task.base + 1, len(task.steps)))
    return task.returns and is_direct and not (task.before.is_overlay or task.is_called_off)


def _is_tap_in_place(task: RecordedTask) -> bool:
    """Whether the task is a single tap that stays on its page."""
    return len(task.doing) == 1 and task.doing[0].move.gesture == "tap" and task.page(-2) is task.page(-1)


def _is_wording(text: str) -> bool:
    return len(text) <= LABEL_LENGTH and any(map(str.isalpha, text)) and not any(map(str.isdigit, text))


def _whole_control(control: Widget, task: RecordedTask) -> Selector:
    """The selector for a control itself, where a label in it would do for a tap."""
    screen = task.screens[task.cause]
    selector = task.naming.control(control, screen)
    whole = Selector(class_name=control.kind, states=("clickable",), relations=(Relation("has", selector),))
    return whole if whole.find(screen) == [control] else selector


def _switch_selector(switch: Widget, task: RecordedTask) -> Selector:
    """The selector for a switch in either state. One that goes by its row says "ON" or "OFF" itself."""
    selector = task.naming.control(switch, task.screens[task.cause])
    return replace(selector, matches=()) if selector.relations else selector


def _switches_of(target: Widget, structure: Structure) -> Iterator[Widget]:
    """The switches that a tap on a widget may turn."""
    return (w for w in (target, *structure.screen.descendants(target)) if w.checkable)


def _twin(switch: Widget, structure: Structure, *, checked: bool) -> bool:
    """Whether another screen has a switch in this state, at about the same height."""
    return any(w.checked == checked and w.box.contains(switch.box.centre) for w in like(switch, structure))


def _steady_neighbour(switch: Widget, task: RecordedTask) -> Selector | None:
    """The selector for the nearest other switch when it is on, if it has one and the tap left it alone."""
    structure = task.structure(task.cause)
    others = (w for w in structure.front if w.checkable and w != switch and not structure.may_be_cut(w))
    other = min(others, key=lambda each: abs(each.box.top - switch.box.top), default=None)
    if other is None or not _twin(other, task.after, checked=other.checked):
        return None
    selector = _switch_selector(other, task)
    return stating(selector, "checked") if selector.position is None else None


def _options_like(option: Widget, structure: Structure) -> Selector | None:
    """The selector for all the options of a single choice, or None unless each has a radio button."""
    screen, plain = structure.screen, outline(option, structure)

    def is_option(widget: Widget) -> bool:
        row = row_of(widget, screen) or widget
        return any(w.checkable for w in (row, *screen.descendants(row)))

    holders = (w for w in screen.ancestors(option) if general_id(w, structure) or w.scrollable)
    inside = (replace(plain, relations=(Relation("inside", outline(w, structure)),)) for w in holders)
    fitting = (each for each in (plain, *inside) if all(map(is_option, each.find(screen))))
    return next((each for each in fitting if len(each.find(screen)) > 1), None)

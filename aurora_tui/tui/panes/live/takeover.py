"""The tester drives the phone, and may keep what they did."""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from textual.dom import DOMNode

from aurora_tui.analysis.screen import analyse
from aurora_tui.navigate.heuristics.recording import ManualAction, typing_by_hand
from aurora_tui.report.history import Timeline
from aurora_tui.screen import Point, Screen
from aurora_tui.screen.actions import Direction, Rotate, Tap, swipe_over
from aurora_tui.screen.captions import takes_secret
from aurora_tui.screen.roles import namer_of, takes_touches
from aurora_tui.text import counted
from aurora_tui.tui.background import tell
from aurora_tui.tui.dialogs.basic import Prompt, PromptField
from aurora_tui.tui.dialogs.choose import ChooserItem
from aurora_tui.tui.labeller import Labeller
from aurora_tui.tui.panes.live.widget_list import shown_label
from aurora_tui.tui.pointing import notable_widgets
from aurora_tui.tui.steering import Steering
from aurora_tui.workspace.values.form_values import FormValues

if TYPE_CHECKING:
    from aurora_tui.navigate.heuristics.recording import RecordedHeuristic


class Takeover:
    """The tester's own actions on the phone, and the saving of them as a heuristic."""

    def __init__(self, node: DOMNode, steering: Steering, timeline: Timeline, labeller: Labeller) -> None:
        self._node, self._steering, self._timeline, self._labeller = node, steering, timeline, labeller
        self._last_tap: Point | None = None

    async def touch(self, screen: Screen, at: Point) -> None:
        """Tap a point, or ask what to type if a field is there."""
        control = analyse(screen).layers.widget_at(at)
        if control and control.editable:
            await self._type(screen, at, control.hint or control.description or control.name)
        else:
            self._last_tap = at
            self._steering.do(Tap(at))

    async def type_where_tapped(self, screen: Screen) -> None:
        """Ask for text and type it at the last tap. This serves for a field that is only drawn."""
        if self._last_tap is None:
            tell(self._node, "Click the field first.")
        else:
            await self._type(screen, self._last_tap, "")

    def swipe(self, screen: Screen, direction: Direction) -> None:
        """Swipe across the middle of the screen."""
        self._steering.do(swipe_over(screen.box, direction))

    def rotate(self, screen: Screen) -> None:
        """Turn the phone, or turn it back."""
        # A tablet is wide by nature, so the shape tells the rotation only until the first turn.
        turns = [move.action.rotation for move in self._steering.moves if isinstance(move.action, Rotate)]
        turned = turns[-1] if turns else screen.size.width > screen.size.height
        self._steering.do(Rotate(0 if turned else 1))

    async def keep(self) -> None:
        """Offer to save the actions of the tester's latest turn as a heuristic."""
        labeller, moves = self._labeller, list(self._steering.moves)
        heuristic = await asyncio.to_thread(self._record, moves) if moves else None
        if not (heuristic and heuristic.steps):
            tell(self._node, "There is nothing to save yet. Pause, and drive the phone past the screen.")
            return
        note = "From now on, these steps are taken on sight of the screen where you began."
        if heuristic.cells:
            note += f" The app's row of the form values gets {', '.join(heuristic.cells)}."
        prompt = Prompt(
            "Save as a heuristic", PromptField("Name", heuristic.motif), note=note, listing=heuristic.steps
        )
        if answers := await self._node.app.push_screen_wait(prompt):
            saved = await labeller.keep(replace(heuristic, motif=answers[0]), moves[0].screen)
            tell(
                self._node, f"Saved {counted(len(saved.steps), 'step')} as {saved.motif} in heuristics.toml."
            )

    def taps_on(self, screen: Screen) -> list[ChooserItem]:
        """The step of a heuristic that taps each control of a screen, with the control's name. Blocks."""
        controls = [widget for widget in notable_widgets(screen) if takes_touches(widget, screen)]
        moves = [ManualAction(screen, Tap(widget.box.centre)) for widget in controls]
        steps = dict(zip(self._record(moves).steps if moves else (), controls, strict=True))
        return [ChooserItem(step, shown_label(namer_of(widget, screen))) for step, widget in steps.items()]

    async def _type(self, screen: Screen, at: Point, label: str) -> None:
        field = PromptField(label or "Text", secret=takes_secret(screen, at))
        prompt = Prompt("Type on the phone", field, note="This replaces what the field holds.")
        if (answers := await self._node.app.push_screen_wait(prompt)) is not None:
            values = await asyncio.to_thread(
                lambda: FormValues.load(self._labeller.workspace, *self._account())
            )
            self._steering.do(typing_by_hand(screen, at, answers[0], values))

    def _record(self, moves: list[ManualAction]) -> "RecordedHeuristic":
        from aurora_tui.navigate.heuristics.recording import record_heuristic

        return record_heuristic(moves, self._labeller.workspace, *self._account())

    def _account(self) -> tuple[str, str]:
        """The app and the persona. Blocks."""
        started = self._timeline.stats.started
        assert started
        return started.app, self._labeller.labelling.persona_on(started.serial)

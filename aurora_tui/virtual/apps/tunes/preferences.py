"""Settings, and the sleep timer."""

from functools import partial

from aurora_tui.virtual.apps.tunes.canvases import Equalizer, Paywall
from aurora_tui.virtual.apps.tunes.data import Data
from aurora_tui.virtual.kit import ui

QUALITIES = ("Low", "Normal", "High")
TIMER_STEP = 5
LONGEST_TIMER = 90


class Settings(ui.Page[Data]):
    """The settings for playback and the account."""

    def view(self) -> ui.View:
        data = self.data
        qualities = ui.Menu({quality: partial(self.set_quality, quality) for quality in QUALITIES})
        timer = f"{data.sleep_minutes} minutes" if data.sleep_minutes else "Off"
        rows = [
            ui.section("Playback"),
            ui.list_item("Equalizer", data.preset, self.open_equalizer),
            ui.list_item("Sleep timer", timer, self.open_timer),
            ui.list_item("Audio quality", data.quality, qualities),
            ui.switch_item("Data saver", "Use less mobile data", self.toggle_saver, on=data.data_saver),
            ui.switch_item("Explicit content", "Play songs marked E", self.toggle_explicit, on=data.explicit),
            ui.section("Account"),
            ui.list_item("Your plan", "Tunes Free", self.show_plans),
            ui.list_item("Sign out", "", self.sign_out),
        ]
        return ui.scaffold(ui.top_bar("Settings", back=self.on_back), ui.recycler(rows))

    @ui.handler
    def open_equalizer(self) -> None:
        self.system.open(Equalizer())

    @ui.handler
    def open_timer(self) -> None:
        self.system.open(SleepTimer())

    @ui.handler
    def set_quality(self, quality: str) -> None:
        self.data.quality = quality

    @ui.handler
    def toggle_saver(self) -> None:
        self.data.data_saver = not self.data.data_saver

    @ui.handler
    def toggle_explicit(self) -> None:
        self.data.explicit = not self.data.explicit

    @ui.handler
    def show_plans(self) -> None:
        self.system.open(Paywall())

    @ui.harmful("log_out")
    def sign_out(self) -> None:
        self.data.signed_in = False
        self.system.restart()


class SleepTimer(ui.Page[Data]):
    """The page that sets the sleep timer or turns it off."""

    minutes = 30

    def on_create(self) -> None:
        self.minutes = self.data.sleep_minutes or self.minutes

    def view(self) -> ui.View:
        dial = ui.Text(
            f"{self.minutes:02}:00",
            52,
            align=ui.CENTRE,
            width=210,
            height=210,
            border="primary",
            radius=ui.ROUND,
            id="duration",
        )
        steps = [
            ui.icon_button("remove", "Shorter", partial(self.adjust, -TIMER_STEP), id="shorter"),
            dial,
            ui.icon_button("add", "Longer", partial(self.adjust, TIMER_STEP), id="longer"),
        ]
        parts = [
            ui.Text("At bedtime, stop the music after", 16, color="muted"),
            ui.Row(steps, justify=ui.CENTRE),
            ui.button("Set timer", self.set_timer, id="set_timer"),
            ui.button("Turn off", self.turn_off, "text", id="turn_off") if self.data.sleep_minutes else None,
        ]
        return ui.scaffold(
            ui.top_bar("Sleep timer", back=self.on_back), ui.body(parts, gap=28, align=ui.CENTRE)
        )

    @ui.handler
    def adjust(self, minutes: int) -> None:
        self.minutes = max(TIMER_STEP, min(self.minutes + minutes, LONGEST_TIMER))

    @ui.handler
    def set_timer(self) -> None:
        self.data.sleep_minutes = self.minutes
        self.system.finish()

    @ui.handler
    def turn_off(self) -> None:
        self.data.sleep_minutes = 0
        self.system.finish()

"""Everything between the launcher and the list of notes."""

from aurora_tui.virtual.apps.notes.data import Data, Session
from aurora_tui.virtual.apps.notes.home import Notes
from aurora_tui.virtual.apps.notes.service import Offer
from aurora_tui.virtual.kit import ui

SLIDES = (
    ("edit_note", "#00696d", "Catch every thought", "Write it down now and find it again in a second."),
    ("add_a_photo", "#3f5aa9", "More than words", "Add photos, colors and reminders to any note."),
    ("inventory_2", "#7a4f9a", "A tidy desk", "Pin what matters and archive what is done."),
    ("lock", "#a2492f", "For your eyes only", "Keep private notes behind your PIN."),
)
SPLASH_SECONDS = 0.7


class Splash(ui.Page[Data]):
    """The logo at launch, which gives way to the tour or to the notes."""

    def on_create(self) -> None:
        self.data.session = Session()
        self.system.after(SPLASH_SECONDS, self.route)

    def view(self) -> ui.View:
        return ui.Column([ui.badge("edit_note", 128)], height=ui.FILL, align=ui.CENTRE, justify=ui.CENTRE)

    @ui.handler
    def route(self) -> None:
        self.replace(Notes() if self.data.seen_tour else Tour())


class Tour(ui.Page[Data]):
    """The introduction. Only a swipe turns its slides, and only the last has a button."""

    fullscreen = True
    slide = 0

    def view(self) -> ui.View:
        icon, color, title, text = SLIDES[self.slide]
        parts = [
            ui.Text(title, 28, color="white", weight="medium", align=ui.CENTRE, id="intro_title"),
            ui.badge(icon, 200, color=color, background="white"),
            ui.Text(text, 17, color="white", align=ui.CENTRE, id="intro_description"),
        ]
        slide = ui.Column(parts, height=ui.FILL, gap=44, padding=32, align=ui.CENTRE, justify=ui.CENTRE)
        done = ui.Text("Start writing", 16, color="white", weight="bold", padding=16, on_tap=self.finish_tour)
        done.id, done.gravity = "intro_end", (ui.END, ui.CENTRE)
        dots = ui.dots(len(SLIDES), self.slide, color="white", others="#ffffff66")
        dots.gravity = (ui.CENTRE, ui.CENTRE)
        footer = ui.Stack([dots, done if self.slide == len(SLIDES) - 1 else None], height=72, id="bottom")
        page = ui.scaffold(ui.Pager([slide], on_turn=self.turn, id="intro_pager"), footer)
        page.background = color
        return page

    @ui.handler
    def turn(self, step: int) -> None:
        self.slide = max(0, min(self.slide + step, len(SLIDES) - 1))

    @ui.handler
    def finish_tour(self) -> None:
        self.data.seen_tour = True
        notes = Notes()
        self.replace(notes)
        notes.system.open(Offer())

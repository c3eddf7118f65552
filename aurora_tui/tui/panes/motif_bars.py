"""A ranking, as bars."""

from textual.content import Content
from textual.widget import Widget

from aurora_tui.recognize.ranking import Guess, Ranking
from aurora_tui.tui.text import plain

CORRECTION = "correction"
NAME_WIDTH = 11
SCORE_WIDTH = len(" 100%")


class MotifBars(Widget):
    """The box that shows the likeliest motifs, with a bar for each score."""

    def __init__(self) -> None:
        super().__init__(classes="box")
        self.border_title = "Motif"
        self.auto_links = False
        self.ranking: Ranking | None = None
        self._words = "No screen yet."

    def show(self, ranking: Ranking | None) -> None:
        """Show a ranking. With None, the last one fades until the next comes."""
        self.set_class(ranking is None, "-stale")
        if ranking and ranking != self.ranking:
            self.ranking = ranking
            self.border_title = Content.assemble("Motif", _verdict(ranking))
            self.border_subtitle = plain("" if ranking.source == CORRECTION else ranking.source)
            self.refresh()
        elif self.ranking is None:
            self.say("Ranking…")

    def say(self, words: str) -> None:
        """Show a message in place of a ranking."""
        self.ranking, self._words = None, words
        self.border_title, self.border_subtitle = "Motif", ""
        self.refresh()

    def render(self) -> Content:
        if self.ranking is None:
            return plain(self._words, "dim")
        lead = "$warning" if self.ranking.unsure else "$primary"
        guesses = self.ranking.guesses[: self.size.height]
        return Content("\n").join(
            self._bar(guess, lead if place == 0 else "$secondary 70%", "bold" if place == 0 else "")
            for place, guess in enumerate(guesses)
        )

    def _bar(self, guess: Guess, colour: str, emphasis: str) -> Content:
        width = max(self.size.width - NAME_WIDTH - SCORE_WIDTH, 0)
        filled = round(guess.score * width)
        return Content.assemble(
            plain(guess.motif, emphasis).truncate(NAME_WIDTH - 1, ellipsis=True, pad=True),
            " ",
            ("━" * filled, colour),
            ("─" * (width - filled), "$foreground 15%"),
            (f"{guess.score:{SCORE_WIDTH}.0%}", emphasis or "dim"),
        )


def _verdict(ranking: Ranking) -> Content:
    if ranking.source == CORRECTION:
        return Content.styled(" · yours", "$text-accent")
    return Content.styled(" · unsure", "$text-warning") if ranking.unsure else Content()

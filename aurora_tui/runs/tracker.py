"""A run's view of the phone: the latest screen, and what it is taken for."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from cachetools import LRUCache

from aurora_tui.analysis.page_index import PageIndex
from aurora_tui.clock import Clock
from aurora_tui.device.device import Device
from aurora_tui.errors import InputError
from aurora_tui.events import Gap, Notice, ScreenRanked, ScreenSeen
from aurora_tui.recognize.ranking import Ranking
from aurora_tui.runs.models import Models
from aurora_tui.runs.recorder import Recorder
from aurora_tui.runs.watcher import Watcher
from aurora_tui.screen import Picture, Screen, Size
from aurora_tui.screen.actions import Action
from aurora_tui.screen.files import load_screen

RANKING_SECONDS = 0.15
OCR_SECONDS = 0.4
"""With `RANKING_SECONDS`, what inference costs on a virtual clock."""
BLANK_SECONDS = 8
"""How long to wait for a hierarchy, as during a slow start, before the picture is used alone."""
STILL_BLANK_SECONDS = 1
"""The same once it has been waited for in vain."""
SECONDS_BETWEEN_LOOKS = 0.3
PICTURES_KEPT = 300
RANKINGS_KEPT = 5000
MOTIFS_LOGGED = 5


class ScreenTracker:
    """The holder of a run's latest screen, with its page, ranking and OCR. It logs each new screen."""

    def __init__(
        self, device: Device, app: str, models: Models, recorder: Recorder, clock: Clock, watcher: Watcher
    ) -> None:
        self._device = device
        self._app = app
        self._models = models
        self._recorder = recorder
        self._clock = clock
        self._watcher = watcher
        self._pictures: LRUCache[str, Picture] = LRUCache(PICTURES_KEPT)
        self._rankings: LRUCache[str, Ranking] = LRUCache(RANKINGS_KEPT)
        """Quick rankings by layout, and close ones by fingerprint."""
        self._ranked_by: object = None
        self._read: Screen | None = None
        self._photographed: dict[str, Screen] | None = None
        self._awaited: tuple[Screen, Action] | None = None
        """The last action with the screen that it was sent on, until another screen is seen."""
        self.pages = _pages_so_far(recorder)
        self.page = ""
        """The name of the latest screen's page."""
        self.gaps = 0
        """How often the phone has been out of reach."""
        self.screen = Screen(Size(0, 0))
        """The latest screen, which is blank until the first `look`."""
        self._logged = self.screen
        recorder.secrets.read_canvases_with(lambda screen: models.recognizer.read(screen))

    def expect_answer_to(self, action: Action) -> None:
        """Note the action about to be sent, which tells whether the next screen is of the same page."""
        if self.screen.fingerprint != self._logged.fingerprint:
            self._report()
        self._awaited = self.screen, action

    def forget_action(self) -> None:
        """Note that the next screen is no answer to the last action, since others may have used the phone."""
        self._awaited = None

    def look(self) -> Screen:
        """Observe the phone, log the screen if it is another, and return it.

        One that has only moved on by itself, as a player does, is logged when an action is sent on it.
        """
        previous, self.screen = self.screen, self._observe()
        for incident in self._device.incidents():
            self._recorder.record(Notice(incident.text))
            if incident.gap:
                self.gaps += 1
                self._recorder.record(Gap(round(incident.gap, 3)))
        if self._photographed is not None:
            self._photographed[self.screen.fingerprint] = self.screen
        if self.screen.differs_from(self._logged):
            self._report()
        elif (self.screen.fingerprint, self.screen.picture) != (previous.fingerprint, previous.picture):
            self.show()
        return self.screen

    @contextmanager
    def photographing(self) -> Iterator[dict[str, Screen]]:
        """Collect the screens of a block by fingerprint, each with a new picture.

        A picture that was kept from before may show another item's photo.
        """
        outer = self._photographed
        self._photographed = {} if outer is None else outer
        try:
            yield self._photographed
        finally:
            self._photographed = outer

    def ranking(self) -> Ranking:
        """A quick ranking of the latest screen, which all screens of one layout share."""
        recognizer = self._models.recognizer
        # The first run's models may arrive midway, and the tester may correct them.
        if self._ranked_by != (recognizer, recognizer.revision):
            self._ranked_by = (recognizer, recognizer.revision)
            self._rankings.clear()
        known = self._rankings.get(self.screen.fingerprint) or self._rankings.get(self.screen.layout)
        if known:
            return known
        self._clock.charge(RANKING_SECONDS)
        return self._keep(recognizer.rank(self.screen), self.screen.layout)

    def close_ranking(self) -> Ranking:
        """The ranking of this very screen, with its text read if that would help."""
        quick = self.ranking()
        if known := self._rankings.get(self.screen.fingerprint):
            return known
        self._clock.charge(OCR_SECONDS if quick.unsure else 0)
        ranking = self._keep(self._models.recognizer.refine(self.screen), self.screen.fingerprint)
        self.show()
        return ranking

    def read(self) -> Screen:
        """The latest screen with its OCR, which is done once for each picture."""
        if self._read is None or self._read.picture != self.screen.picture:
            self._clock.charge(OCR_SECONDS)
            self._read = self._models.recognizer.read(self.screen)
        return replace(self.screen, read=self._read.read)

    def legible(self) -> Screen:
        """The latest screen, with its OCR if it is opaque or has been read already."""
        is_read = self._read is not None and self._read.picture == self.screen.picture
        return self.read() if is_read or self.screen.opaque else self.screen

    def show(self) -> None:
        """Tell a live watcher of the latest screen and its ranking."""
        if self._watcher.live:
            if self.screen.layout not in self._rankings:
                self._watcher.saw(self.screen, None)
            self._watcher.saw(self.screen, self.ranking())

    def _observe(self) -> Screen:
        """The phone's screen with a picture, or the picture alone if no hierarchy comes."""
        was_blank = self.screen.picture is not None and not self.screen.widgets
        deadline = self._clock.now() + (STILL_BLANK_SECONDS if was_blank else BLANK_SECONDS)
        while True:
            if screen := self._device.observe():
                return replace(screen, picture=self._picture_for(screen), time=self._recorder.seconds)
            if self._clock.now() >= deadline:
                break
            self._clock.sleep(SECONDS_BETWEEN_LOOKS)
        picture = self._device.screenshot()
        return Screen(picture.size, picture, time=self._recorder.seconds)

    def _picture_for(self, screen: Screen) -> Picture:
        """A screen's own picture, or else the one kept for its fingerprint, unless a new one matters."""
        if screen.opaque or self._watcher.live or self._photographed is not None:
            return screen.picture or self._device.screenshot()
        if screen.picture or screen.fingerprint not in self._pictures:
            self._pictures[screen.fingerprint] = screen.picture or self._device.screenshot()
        return self._pictures[screen.fingerprint]

    def _report(self) -> None:
        screen, awaited = self.screen, self._awaited
        self.page = self.pages.page_after(*awaited, screen) if awaited else self.pages.page_of(screen)
        self._awaited, self._logged = None, screen
        self._recorder.store(screen, self.page)
        self._recorder.record(
            ScreenSeen(
                screen.fingerprint, screen.layout, screen.activity, screen.package == self._app, self.page
            )
        )
        self.show()

    def _keep(self, ranking: Ranking, key: str) -> Ranking:
        self._rankings[key] = ranking
        scores = {guess.motif: round(guess.score, 3) for guess in ranking.guesses[:MOTIFS_LOGGED]}
        self._recorder.record(ScreenRanked(self.screen.fingerprint, scores, ranking.source, ranking.unsure))
        return ranking


def _pages_so_far(recorder: Recorder) -> PageIndex:
    """The pages of a run that is resumed, each known again by its first screen."""
    pages, folder = PageIndex(), recorder.folder
    if not recorder.stats.screens:
        return pages
    first_screens: dict[str, str] = {}
    for entry in folder.entries():
        if isinstance(seen := entry.event, ScreenSeen) and seen.in_app:
            first_screens.setdefault(seen.page_or_layout, seen.screen)
    for page, fingerprint in first_screens.items():
        # A screen that a killed run left half written is skipped, and its page counts as new.
        with suppress(InputError):
            if picture := folder.picture_of(fingerprint):
                pages.add(load_screen(picture), page)
    return pages

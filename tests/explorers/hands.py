"""The least that a run does for an explorer."""

from contextlib import suppress
from dataclasses import replace

from aurora_tui.device.device import ActionError
from aurora_tui.events import GeneratorRan
from aurora_tui.screen import Screen


class DeviceHands:
    def __init__(self, device, app, clock):
        self.device, self.app, self.clock = device, app, clock
        self.events = []
        self.actions = []
        self.wait(0)

    @property
    def generated(self):
        return sum(event.actions for event in self.events if isinstance(event, GeneratorRan))

    def do(self, action, why):
        self.actions.append(action)
        with suppress(ActionError):
            self.device.perform(action)
        return self.wait(0)

    def wait(self, seconds):
        self.clock.sleep(seconds)
        screen = self.device.observe() or self.device.observe()
        if screen is None or (screen.opaque and not screen.picture):
            picture = self.device.screenshot()
            screen = replace(screen or Screen(picture.size), picture=picture)
        self.screen = screen
        return screen

    def read(self):
        return self.screen

    def note(self, event):
        self.events.append(event)

"""Seconds that each call charges to the clock: estimates for a mid-range phone on USB."""

CONNECTION = 0.015
"""Opening a shell or a file transfer, or a round trip to a port on the phone."""
MEGABYTE = 0.03
"""Pushing or pulling."""

TOOL = 0.005
"""A small native program, such as getprop or grep."""
SERVICE = 0.04
"""A program that calls a system service: am, pm, dumpsys, input, settings, wm, ime."""
LOGCAT = 0.03
SCREENCAP = 0.35
UIAUTOMATOR_DUMP = 2.0
JAVA_START = 0.4
"""Starting Monkey or anything else under app_process."""
AUTOMATOR_START = 0.6
"""What the uiautomator2 server needs on top of that."""

LAUNCH = 0.3
STOP = 0.1
CLEAR = 0.3
INSTALL = 2.0

HIERARCHY = 0.2
SCREENSHOT = 0.15
SELECTOR = 0.05
CLICK = 0.1
SWIPE_STEP = 0.005
KEY = 0.05
TEXT = 0.05
ROTATION = 0.5

MONKEY_EVENT = 0.004
"""A tap or a key press is two events."""

"""Seconds that each call charges to the clock: estimates for a mid-range phone on USB."""

CONNECTION = 0.015
"""The cost of opening a shell or a file transfer, or of a round trip to a port on the phone."""
MEGABYTE = 0.03
"""The cost of pushing or pulling one megabyte."""

TOOL = 0.005
"""The cost of a small native program, such as getprop or grep."""
SERVICE = 0.04
"""The cost of a program that calls a system service: am, pm, dumpsys, input, settings, wm, ime."""
LOGCAT = 0.03
SCREENCAP = 0.35
UIAUTOMATOR_DUMP = 2.0
JAVA_START = 0.4
"""The cost of starting Monkey or anything else under app_process."""
AUTOMATOR_START = 0.6
"""What starting the uiautomator2 server costs on top of `JAVA_START`."""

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
"""The cost of one of Monkey's events. A tap or a key press is two."""

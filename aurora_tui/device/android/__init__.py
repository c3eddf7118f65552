"""A phone or an emulator, reached through adb and uiautomator2."""

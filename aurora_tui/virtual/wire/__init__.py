"""The protocols that adb, adbutils and uiautomator2 speak, in front of a handset."""

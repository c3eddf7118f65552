"""A virtual Android phone, served over the adb and uiautomator2 wire protocols."""

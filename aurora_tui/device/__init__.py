"""A phone, driven over adb."""

"""The programs in /system/bin, with the output of Android 14."""

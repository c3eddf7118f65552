"""The widget kit that the virtual phone's apps are written on; see docs/widget-kit.md."""

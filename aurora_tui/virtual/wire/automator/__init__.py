"""What reads and drives the screen through UiAutomation."""

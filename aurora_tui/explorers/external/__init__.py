"""Input generators that others wrote: Monkey, APE, Fastbot, DroidBot, or any command."""

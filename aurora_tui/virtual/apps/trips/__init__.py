"""A travel app in German, shaped like Jetpack Compose."""

"""Third-party web apps to test Aurora on, each behind a proxy that can give it faults."""

"""A saved bug as a Maestro flow, which a developer can run without Aurora."""

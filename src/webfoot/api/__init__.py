"""The public functions that need no project."""

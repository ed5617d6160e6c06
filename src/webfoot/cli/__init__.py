"""The `webfoot` command."""

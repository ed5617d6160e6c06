"""Main text, language and mirrors."""

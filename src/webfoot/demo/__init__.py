"""The whole chain on a small, made-up site."""

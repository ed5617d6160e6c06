"""Rendering: a browser runs a page's scripts, and gets every byte from our own client."""

"""Readers and writers of sheets, corpus formats and charts."""

"""Sheets and corpus formats, in and out."""

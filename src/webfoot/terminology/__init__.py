"""Terminology from noun phrases."""

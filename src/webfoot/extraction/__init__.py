"""Webfoot's segments and CRYSTAL's rules."""

"""The learned classifier that tells the blocks of main text from the rest of a page."""

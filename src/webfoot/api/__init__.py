"""The public functions that take any input: pages, files, URLs or projects."""

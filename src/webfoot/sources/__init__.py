"""Files, folders, archives and tables as a stream of resources."""

from webfoot.sources.local import PROJECT_FILE, STDIN, SourceFile, check_source, find_files, is_url, read_file
from webfoot.sources.resource import Resource, Skips, readable_pages
from webfoot.sources.rows import from_row

__all__ = [
    "PROJECT_FILE",
    "STDIN",
    "Resource",
    "Skips",
    "SourceFile",
    "check_source",
    "find_files",
    "from_row",
    "is_url",
    "read_file",
    "readable_pages",
]

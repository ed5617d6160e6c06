"""The page model, and the readers that turn each media type into it."""

from webfoot.page.model import Block, Cell, Kind, Node, Page, Run
from webfoot.page.readers import HTML, MAX_PAGE_BYTES, PLAIN, guess_media_type, read_page

__all__ = [
    "HTML",
    "MAX_PAGE_BYTES",
    "PLAIN",
    "Block",
    "Cell",
    "Kind",
    "Node",
    "Page",
    "Run",
    "guess_media_type",
    "read_page",
]

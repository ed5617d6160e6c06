"""The options that every function which fetches has in common. This module imports nothing slow."""

import os
from collections.abc import Mapping
from typing import TypedDict


class FetchOptions(TypedDict, total=False):
    """The keywords that say how pages are fetched. One that is left out, or None, has its default.

    Args:
        delay: The seconds between an answer and the next request to its host (1). A longer Crawl-delay prevails.
        timeout: The seconds that one whole request may take, or the rendering of one page (30).
        connections: The most requests under way at once (256).
        max_size: The most bytes of one page, after decompression (16 MB).
        max_document_size: The same for a PDF, office, EPUB or Markdown file (64 MB).
        contact: An e-mail address or URL for webmasters, sent in the user agent.
        headers: More request headers, such as Cookie. Those that may be secret go only to the seeds' own sites.
        cookies: A browser's cookies.txt file. Only the cookies of the seeds' hosts are used.
        proxy: An HTTP or SOCKS proxy. The default is that of `http_proxy`, `https_proxy` and `no_proxy`.
        detect_walls: Whether to refuse a login page, bot wall or error page that stands in for the real one (True).
        render: Which pages a browser runs the scripts of: "auto" (those that are empty without), "always" or "never".
        browser: The program to render with. The default is the Chrome, Edge or Chromium that is installed.
        browser_sandbox: False renders even where the browser's sandbox cannot start, as under root.
        allow_post: Whether a page's scripts may send POST and the like to a site that gets your credentials (False).
        max_scrolls: How often a rendered page that keeps growing is scrolled to its end (100).
    """

    delay: float | None
    timeout: float | None
    connections: int | None
    max_size: int | None
    max_document_size: int | None
    contact: str | None
    headers: Mapping[str, str] | None
    cookies: str | os.PathLike[str] | None
    proxy: str | None
    detect_walls: bool | None
    render: str | None
    browser: str | os.PathLike[str] | None
    browser_sandbox: bool | None
    allow_post: bool | None
    max_scrolls: int | None


def checked_options(options: FetchOptions) -> FetchOptions:
    """Refuse a misspelt keyword at once, even if nothing comes to be fetched."""
    if unknown := options.keys() - FetchOptions.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
    return options

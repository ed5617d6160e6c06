"""The options of every command that fetches. This module imports nothing slow."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any

import typer

import webfoot


def _option(metavar: str | None, help: str, default: str | bool = False, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, show_default=default, rich_help_panel="Fetching")


@dataclass(frozen=True, kw_only=True)
class Fetching:
    """Hand them to the API as `**fetching.fetch_options()`. None stands for the default, which the API knows."""

    delay: Annotated[float | None, _option("S", "Seconds between a host's pages, or its Crawl-delay.", "1")] = None
    timeout: Annotated[float | None, _option("S", "Seconds for a request, or to render a page.", "30")] = None
    connections: Annotated[int | None, _option("N", "The most requests under way at once.", "256")] = None
    max_size: Annotated[float | None, _option("MB", "Skip pages that are larger when decompressed.", "16")] = None
    max_document_size: Annotated[float | None, _option("MB", "Skip larger PDF and office files.", "64")] = None
    contact: Annotated[str | None, _option("ADDRESS", "Your e-mail address or URL, sent in the user agent.")] = None
    header: Annotated[list[str] | None, _option("'NAME: VALUE'", "Send this header to the URLs' sites.")] = None
    cookie: Annotated[list[str] | None, _option("NAME=VALUE", "Send this cookie to the URLs' sites.")] = None
    cookies: Annotated[Path | None, _option("FILE", "Send those sites their cookies from a cookies.txt.")] = None
    proxy: Annotated[str | None, _option("URL", "An HTTP or SOCKS proxy.", "$https_proxy")] = None
    detect_walls: Annotated[bool | None, _option(None, "Refuse login, bot and error pages that replace others.")] = None
    render: Annotated[str | None, _option("auto|always|never", "Which pages to run in a browser.", "auto")] = None
    browser: Annotated[Path | None, _option("PROGRAM", "The Chrome, Edge or Chromium to render with.")] = None
    browser_sandbox: Annotated[bool | None, _option(None, "Render only in a sandbox; root has none.")] = None
    allow_post: Annotated[bool, _option(None, "Let a signed-in page's scripts POST.", False, "--allow-post")] = False
    max_scrolls: Annotated[int | None, _option("N", "Scroll a growing page at most so often.", "100")] = None

    def fetch_options(self) -> "webfoot.FetchOptions":
        options: Any = {field.name: getattr(self, field.name) for field in fields(Fetching)}
        options["headers"] = _headers(options.pop("header") or [], options.pop("cookie") or [])
        for name in ("max_size", "max_document_size"):
            if (size := options[name]) is not None:
                if not 0 < size < 1e6:
                    raise webfoot.UsageError(f"--{name.replace('_', '-')} takes megabytes above 0, not {size:g}.")
                options[name] = max(1, int(size * (1 << 20)))
        found: webfoot.FetchOptions = options
        return found


def _headers(headers: list[str], cookies: list[str]) -> dict[str, str]:
    if not all(":" in header for header in headers) or not all("=" in cookie for cookie in cookies):
        raise webfoot.UsageError(
            "Write a header as 'Accept-Language: fr', and a cookie as name=value. For a file, give --cookies."
        )
    values: dict[str, list[str]] = {"Cookie": cookies} if cookies else {}
    for name, _, value in (header.partition(":") for header in headers):
        values.setdefault(name.strip().title(), []).append(value.strip())
    return {name: ("; " if name == "Cookie" else ", ").join(found) for name, found in values.items()}

"""Opening the app in the user's browser."""

import html
import os
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Every user of a computer can read a command line, so the browser gets the token through a private file."""
    with tempfile.TemporaryDirectory(prefix="webfoot-") as folder:
        page, quoted = Path(folder, "open.html"), html.escape(address)
        page.write_text(f'<meta http-equiv="refresh" content="0;url={quoted}"><a href="{quoted}">Open Webfoot</a>')
        # Without a desktop, a text browser would take over the terminal.
        if sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
            threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
        yield

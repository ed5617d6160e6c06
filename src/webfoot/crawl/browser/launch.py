"""Finds the user's browser, and starts it with no way of its own to the network."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, Error, Playwright

from webfoot.crawl.browser.fetcher import NO_SANDBOX
from webfoot.crawl.settings import CrawlSettings
from webfoot.errors import WebfootError

_CHANNELS = ("chrome", "msedge")
_PROGRAMS = ("google-chrome", "microsoft-edge", "chromium", "chromium-browser")
_ABSENT = ("is not found at", "doesn't exist", "is not supported on")
_HEAP_MB = 1024
_ENVIRONMENT = threading.Lock()

# Interception misses WebSockets, WebTransport, WebRTC, prefetching, preconnecting and the browser's own background
# requests. These switches, with a proxy that refuses every connection, leave none of them anywhere to go.
_ISOLATION = (
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--no-pings",
)
# A browser heeds only the last such list, so this one repeats what matters of Playwright's: no upgrade to HTTPS behind
# our back, and no services. The address bar's own web pages take a second of CPU time to load, even headless.
_FEATURES_OFF = (
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,MediaRouter,OptimizationHints,Translate,AimEnabled,"
    "NetworkTimeServiceQuerying,PreconnectToSearch,LensOverlay,msForceBrowserSignIn,WebRtcHideLocalIpsWithMdns,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,SpareRendererForSitePerProcess,"
    "RenderDocument"
)
_ECONOMY = (
    f"--disable-features={_FEATURES_OFF}",
    "--kiosk",
    f"--js-flags=--max-old-space-size={_HEAP_MB}",
    "--blink-settings=imagesEnabled=false",
    "--disable-gpu",
)


@contextmanager
def temporary_files_in(folder: Path) -> Iterator[None]:
    """Have a Playwright that starts in this block, and its browsers, keep in `folder` what a kill would leave behind.

    It has no option for that, and copies our environment.
    """
    with _ENVIRONMENT:
        before, os.environ["TMPDIR"] = os.environ.get("TMPDIR"), str(folder)
        try:
            yield
        finally:
            if before is None:
                del os.environ["TMPDIR"]
            else:
                os.environ["TMPDIR"] = before


async def launch(playwright: Playwright, settings: CrawlSettings, dead_port: int) -> Browser:
    """Start a headless browser with a fresh profile. `dead_port` is a loopback port that we hold shut."""
    options: dict[str, Any] = {
        "args": [f"--proxy-server=http://127.0.0.1:{dead_port}", *_ISOLATION, *_ECONOMY],
        "chromium_sandbox": settings.browser_sandbox,
        "handle_sigint": False,
        "ignore_default_args": ["--disable-popup-blocking"],
    }
    for where in _candidates(settings):
        try:
            return await playwright.chromium.launch(**options, **where)
        except Error as error:
            if any(words in error.message for words in _ABSENT):
                continue
            cause = error.message.partition("\n")[0].partition(": ")[2]
            sandboxed = settings.browser_sandbox and "sandbox" in error.message.lower().replace("sandboxed", "")
            raise WebfootError(NO_SANDBOX if sandboxed else f"the browser did not start ({cause})") from None
    if settings.browser:
        raise WebfootError(f"there is no browser at {settings.browser}. Give --browser the path of the program")
    raise WebfootError("no Chrome, Edge or Chromium was found. Install one, or give its path with --browser")


def _candidates(settings: CrawlSettings) -> list[dict[str, Any]]:
    if settings.browser:
        return [{"executable_path": shutil.which(settings.browser) or settings.browser}]
    programs = ({"executable_path": path} for name in _PROGRAMS if (path := shutil.which(name)))
    return [*programs, *({"channel": channel} for channel in _CHANNELS), {}]  # The last is Playwright's own.

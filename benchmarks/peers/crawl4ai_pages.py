"""crawl4ai on the same Chromium, set to wait for each page and to scroll it. Writes the HTML of each URL as JSON."""

import asyncio
import json
import shutil
import sys
from functools import partialmethod
from pathlib import Path

from crawl4ai import AsyncWebCrawler, BrowserConfig, CacheMode, CrawlerRunConfig
from playwright.async_api import BrowserType

# crawl4ai has no option for the browser's path.
BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))


async def main(output: str, *urls: str) -> None:
    browser = BrowserConfig(verbose=False, light_mode=True, extra_args=["--disable-background-networking"])
    run = CrawlerRunConfig(cache_mode=CacheMode.BYPASS, wait_until="networkidle", scan_full_page=True, verbose=False)
    async with AsyncWebCrawler(config=browser) as crawler:
        pages = {url: (await crawler.arun(url, config=run)).html for url in urls}
    Path(output).write_text(json.dumps(pages))


asyncio.run(main(*sys.argv[1:]))

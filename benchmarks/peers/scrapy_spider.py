"""Scrapy with its LinkExtractor, on uvloop, without spare middlewares, storing nothing. Prints the number of pages."""

import sys

from scrapy import Spider
from scrapy.crawler import CrawlerProcess
from scrapy.http import HtmlResponse
from scrapy.linkextractors import LinkExtractor

SEEDS = sys.argv[1:]
LINKS = LinkExtractor(allow_domains=[seed.split("/")[2] for seed in SEEDS])
UNNEEDED = (
    "httpauth.HttpAuthMiddleware",
    "httpproxy.HttpProxyMiddleware",
    "offsite.OffsiteMiddleware",
    "redirect.MetaRefreshMiddleware",
    "retry.RetryMiddleware",
    "stats.DownloaderStats",
)


class Manuals(Spider):
    name = "manuals"
    start_urls = SEEDS
    pages = 0

    def parse(self, response):
        if response.status == 200 and isinstance(response, HtmlResponse):
            Manuals.pages += 1
            yield from response.follow_all(LINKS.extract_links(response))


process = CrawlerProcess(
    {
        "CONCURRENT_REQUESTS": 32,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 8,
        "DOWNLOAD_DELAY": 0,
        "LOG_LEVEL": "ERROR",
        "ROBOTSTXT_OBEY": True,
        "COOKIES_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "ASYNCIO_EVENT_LOOP": "uvloop.Loop",
        "DOWNLOADER_MIDDLEWARES": {f"scrapy.downloadermiddlewares.{name}": None for name in UNNEEDED},
        "SPIDER_MIDDLEWARES_BASE": {},
        "SCHEDULER_PRIORITY_QUEUE": "scrapy.pqueues.ScrapyPriorityQueue",
        "STATS_CLASS": "scrapy.statscollectors.DummyStatsCollector",
        "EXTENSIONS_BASE": {},
    }
)
process.crawl(Manuals)
process.start()
print(Manuals.pages)

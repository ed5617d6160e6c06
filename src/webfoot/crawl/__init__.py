"""The spider."""

from webfoot.crawl.fetching import Fetched, fetch

__all__ = ["Fetched", "fetch"]

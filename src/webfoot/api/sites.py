"""Seeds and scope from a directory of sites."""

from collections.abc import Iterable
from typing import Unpack

from webfoot.arguments import several
from webfoot.crawl.directory import listed_sites
from webfoot.crawl.options import FetchOptions
from webfoot.crawl.seeds import read_seeds
from webfoot.crawl.settings import CrawlSettings
from webfoot.errors import UsageError


def sites(
    branches: str | Iterable[str],
    *,
    include: str | Iterable[str] = (),
    max_pages: int | None = None,
    **options: Unpack[FetchOptions],
) -> list[str]:
    """Crawl a branch of a directory site, and return the address of each site that it lists, in order of name.

    The result serves as both the `seeds` and the `hosts` of a crawl. The branch is what lies below the path of each URL
    in `branches`, or else the URLs in which one of the regular expressions of `include` is found.
    `options` are those of `FetchOptions`.
    """
    settings = CrawlSettings.of({**options, "max_pages": max_pages, "documents": False})
    seeds = read_seeds(several(branches), settings.has_secrets)
    if not seeds:
        raise UsageError("Give the URL of at least one branch of a directory.")
    return listed_sites(seeds, list(several(include)), settings)

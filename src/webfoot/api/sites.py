"""Seeds and scope from a directory of sites."""

from collections.abc import Iterable

from webfoot.arguments import several
from webfoot.crawl.directory import listed_sites
from webfoot.crawl.seeds import read_seed
from webfoot.crawl.settings import TIMEOUT, Settings
from webfoot.errors import UsageError


def sites(
    branches: str | Iterable[str],
    *,
    include: str | Iterable[str] = (),
    max_pages: int | None = None,
    delay: float = 1.0,
    timeout: float = TIMEOUT,
    contact: str | None = None,
) -> list[str]:
    """Crawl a branch of a directory site, and return the address of each site that it lists, in order of name.

    The result serves as both the `seeds` and the `hosts` of a crawl. The branch is what lies below the path of each URL
    in `branches`, or else the URLs in which one of the regular expressions of `include` is found.
    """
    seeds = [read_seed(url) for url in several(branches)]
    if not seeds:
        raise UsageError("Give the URL of at least one branch of a directory.")
    settings = Settings(delay=delay, timeout=timeout, max_pages=max_pages, contact=contact)
    return listed_sites(seeds, list(several(include)), settings)

"""Which page of a new snapshot is which of the old one?"""

from collections.abc import Sequence
from os.path import commonprefix

from webfoot.web import urls


def page_keys(old: Sequence[str], new: Sequence[str]) -> tuple[list[str], list[str]]:
    """For the URLs or ids of two snapshots' pages, keys that are equal where the page is the same.

    If the snapshots have no name in common, as two folders or two hosts have none, names count from where they differ.

    >>> page_keys(["may/a.html", "may/b.html"], ["june/b.html", "june/c/d.html"])
    (['a.html', 'b.html'], ['b.html', 'c/d.html'])
    """
    before, after = (
        [urls.canonical(url) if (url := urls.address(name)) else name for name in side] for side in (old, new)
    )
    if not set(before).isdisjoint(after):
        return before, after
    if len(before) == len(after) == 1:
        return before, before
    return _below_root(before), _below_root(after)


def _below_root(names: list[str]) -> list[str]:
    if all("://" in name for name in names):
        return [urls.split(name)[2] for name in names]
    root = commonprefix(names).rfind("/") + 1  # noqa: RUF071
    return [name[root:] for name in names]

"""Template clustering: which of the labelled pages share their markup."""

from collections.abc import Sequence, Set

from webfoot.extraction.page_groups import group_alike
from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Page

_MAX_KINDS = 20


def cluster_by_template(pages: Sequence[Page]) -> list[list[int]]:
    """The numbers of the pages of each kind, the commonest kind first. All plain text is of one kind."""
    kinds = group_alike(list(map(_markup, pages)), _shared_part, SETTINGS.alike_markup)
    return kinds if len(kinds) <= _MAX_KINDS else [list(range(len(pages)))]


def _shared_part(one: Set[str], other: Set[str]) -> float:
    return len(one & other) / len(one | other) if one or other else 1.0


def _markup(page: Page) -> set[str]:
    nesting = {f"{node.parent.tag}>{node.tag}" for node in page.nodes if node.parent}
    return nesting | {name for node in page.nodes for name in node.attr("class").split()}

"""Template clustering: which of the labelled pages share their markup."""

from collections.abc import Sequence

from webfoot.extraction.values.settings import SETTINGS
from webfoot.page import Page

_MAX_KINDS = 20


def cluster_by_template(pages: Sequence[Page]) -> list[list[int]]:
    """The numbers of the pages of each kind, the commonest kind first. All plain text is of one kind."""
    markup = list(map(_markup, pages))
    found: list[list[int]] = []
    for number, own in enumerate(markup):
        kin = (
            kind
            for kind in found
            if any(len(own & markup[n]) >= SETTINGS.alike_markup * len(own | markup[n]) for n in kind[:10])
        )
        if kind := next(kin, None):
            kind.append(number)
        elif len(found) == _MAX_KINDS:
            return [list(range(len(pages)))]
        else:
            found.append([number])
    return sorted(found, key=lambda kind: -len(kind))


def _markup(page: Page) -> set[str]:
    nesting = {f"{node.parent.tag}>{node.tag}" for node in page.nodes if node.parent}
    return nesting | {name for node in page.nodes for name in node.attr("class").split()}

"""Variants of a labelled page that stand in for sorts of page that the training sets lack. They change its document."""

from html import escape

from turbohtml import Element

from webfoot.corpus.blocks.features import BlockFeatures
from webfoot.corpus.blocks.tree import Reals
from webfoot.page import HTML, Page, read_page
from webfoot.page.readers.html import walk

_SECTIONS = ("article", "aside", "figcaption", "figure", "footer", "header", "main", "nav", "section")


def bare(page: Page, labels: Reals) -> Page:
    """Only the element around the main text, like a page of the early web or a saved fragment."""
    first, last = (page.blocks[index] for index in labels.nonzero()[0][[0, -1]])
    holder = [node for node in page.nodes if node.start <= first.start and last.end <= node.end][-1].element
    _strip_names(holder)
    return read_page(f"<title>{escape(page.title or '')}</title>{holder.html}", HTML, with_menus=False)


def shortened(page: Page, features: BlockFeatures, labels: Reals, paragraphs: int, unnamed: bool) -> Page:
    """The article cut to its first paragraphs: a news brief, which the teasers around it outweigh.

    Nothing declares it an article, or the network would take every undeclared brief for a listing.
    """
    wanted = (labels > 0.5).nonzero()[0]
    for index in wanted[(features.prose[wanted] > 0.5).cumsum() > paragraphs]:
        for run in page.blocks[index].runs:
            if page.blocks[index].start <= run.node.start + 2 and run.node.end <= page.blocks[index].end:
                run.node.element.clear()
    if unnamed:
        _strip_names(page.nodes[0].element)
    page.document.remove("script, meta[property='og:type'], meta[property='og:url']")
    return walk(page.document, None, with_menus=False)


def _strip_names(root: Element) -> None:
    for element in list(root.iter_elements(include_self=True)):
        for name in ("class", "id", "role", "itemprop"):
            element.attrs.pop(name, None)
        if element.tag in _SECTIONS:
            element.tag = "div"

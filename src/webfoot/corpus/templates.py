"""What a page loses of its main text because other pages of its site hold the same paragraphs."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webfoot.corpus.blocks.corrections import THRESHOLD
from webfoot.corpus.paragraphs import CERTAIN, ParagraphKind

_TEMPLATE_SHARE = 0.5
_WHOLE_SITE = 0.8
_LEAST_TEXT = 60


class Outline(NamedTuple):
    """A paragraph without its text."""

    kind: ParagraphKind
    score: float
    length: int


def template_places(paragraphs: Sequence[Outline], shares: Sequence[float]) -> set[int]:
    """The indexes of the paragraphs that pass for main text, but are the site's template.

    `shares[i]` is the share of the site's distinct pages that hold paragraph i, or 0 if it does not repeat. The more
    pages hold a paragraph, the surer the classifier must be of it.

    A heading such as "Examples", a table's header or a line of code may well recur, so amid the page's own text it
    stays. So does the text of a page that is one of several copies: next to nothing else would be left, or the text
    is most of the page and yet not on most of the site.
    """

    def length(indexes: Iterable[int]) -> int:
        return sum(paragraphs[index].length for index in indexes if paragraphs[index].kind != "heading")

    likely = {index for index, paragraph in enumerate(paragraphs) if paragraph.score >= THRESHOLD}
    own = {
        index
        for index in likely
        if paragraphs[index].score >= THRESHOLD + (CERTAIN - THRESHOLD) * min(shares[index] / _TEMPLATE_SHARE, 1)
    }
    repeated = likely - own
    if not own or length(own) < _LEAST_TEXT < length(repeated):
        return set()
    copied = {index for index in repeated if shares[index] < _WHOLE_SITE}
    if length(copied) > 2 * length(own):
        own |= copied
    first, last = min(own), max(own)
    own |= {index for index in likely if first < index < last and paragraphs[index].kind in ("code", "row", "item")}
    own |= {index for index in likely if first < index and index + 1 in own and paragraphs[index].kind == "heading"}
    return likely - own

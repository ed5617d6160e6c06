"""Which words of the training pages a rules file may quote, and the digests that stand for all others.

Rules files are shared and committed, while pages may be private. So a rule quotes only the template's wording, such as
"Price:". Any other text that it tests is written as a digest, which matches the same text and cannot be read.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import lru_cache
from hashlib import blake2s
from itertools import pairwise

from webfoot.extraction.records import Example
from webfoot.page import Page

_WORD = re.compile(r"[^\W\d_]+|\d+")
_DIGEST = re.compile(r"#[0-9a-f]{8}")
_ADDRESS = re.compile(r"\w@\w")
_LABEL = re.compile(r"^[^\w\n]*([^\W\d_]+(?: [^\W\d_]+)?) ?[:：](?!//)", re.MULTILINE)
_SEVERAL = 3


@lru_cache(maxsize=1 << 16)
def digest(text: str) -> str:
    """Four bytes: enough to tell words apart, and too few to say which of all possible texts was meant.

    >>> digest("ann@example.org")
    '#706519a2'
    """
    return "#" + blake2s(text.encode(errors="replace"), digest_size=4).hexdigest()


def is_digest(value: str) -> bool:
    return value[:1] == "#" and bool(_DIGEST.fullmatch(value))


def among(texts: Iterable[str], values: Set[str]) -> bool:
    """Whether one of the texts is among some values of a rule, as it is or as its digest."""
    return any(text in values or digest(text) in values for text in texts)


class Wording:
    """The words that belong to the template of some labelled pages, and not to their content.

    Of several pages, those are the words that most of them have. Of a single one, they are its labels ("Price:") and
    the words that come once for each record. The names of the slots count too.
    """

    def __init__(self, examples: Sequence[Example]) -> None:
        distinct = list({example.page.text: example for example in examples}.values())
        pages = [_words(example.page.text) for example in distinct]
        labels = [label for example in distinct for label in example.labels]
        self._words = {"0", *(word for label in labels for slot in label.slots for word in _words(slot))}
        self._pairs = {pair for words in pages for pair in pairwise(words)}
        self._names: set[str] = set()
        if len(pages) > 1:
            self._words |= _in_most([set(words) for words in pages])
            self._names = _in_most([_names(example) for example in distinct])
            return
        own = {word for label in _labels(distinct[0].page) for word in _words(label)}
        if len(labels) >= _SEVERAL:
            own |= {word for word, count in Counter(pages[0]).items() if count >= len(labels)}
        self._words |= own - {w for label in labels for texts in label.slots.values() for w in _words(" ".join(texts))}

    def text(self, text: str) -> str:
        """A text as a rule may hold it: itself if it is made of the template's words, or else its digest."""
        return text if not _ADDRESS.search(text) and self._words.issuperset(_words(text)) else digest(text)

    def name(self, name: str) -> str:
        """The same for a class or an id, which is the template's unless it repeats content, as `by-ann-lee` does."""
        pairs = (pair for pair in pairwise(_words(name)) if not self._words.issuperset(pair))
        is_own = name in self._names or self._pairs.isdisjoint(pairs)
        return name if is_own and not _ADDRESS.search(name) else digest(name)


def _words(text: str) -> list[str]:
    """In lower case and without a last s, which some features drop."""
    return [word.removesuffix("s") for word in _WORD.findall(text.lower())]


def _labels(page: Page) -> list[str]:
    """Its table headers, and its labels of one word. Longer ones may be names, unless it has several."""
    labels = list(dict.fromkeys(_LABEL.findall(page.text)))
    heads = [node for node in page.nodes if node.tag == "th" and node.cell and not node.cell.row]
    short = [label for label in labels if " " not in label or len(labels) >= _SEVERAL]
    return short + [page.text[node.start : node.end] for node in heads]


def _names(example: Example) -> set[str]:
    return {name for node in example.page.nodes for name in (*node.attr("class").split(), node.attr("id"))}


def _in_most(pages: Sequence[Iterable[str]]) -> set[str]:
    counts = Counter(word for page in pages for word in page)
    return {word for word, count in counts.items() if 2 * count > len(pages)}

"""Which words of the training pages a rules file may quote, and the digests that stand for all others.

Rules files are shared and committed, while pages may be private. So a rule quotes only the template's wording, such as
"Price:". Any other text that it tests is written as a digest, which matches the same text and cannot be read.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2s
from itertools import pairwise

from webfoot.extraction.records import Example
from webfoot.extraction.values.features.texts import stem

_WORD = re.compile(r"[^\W\d_]+|\d+")
_DIGEST = re.compile(r"#[0-9a-f]{8}")
_ONE_WORD_LABEL = re.compile(r"^\W*([^\W\d_]+) ?[:：](?!//)", re.MULTILINE)
_FEWEST_RECORDS = 3


@lru_cache(maxsize=1 << 16)
def digest(text: str) -> str:
    """Four bytes: enough to tell words apart, and too few to say which of all possible texts was meant.

    >>> digest("ann@example.org")
    '#706519a2'
    """
    return "#" + blake2s(text.encode(errors="replace"), digest_size=4).hexdigest()


def is_digest(value: str) -> bool:
    return value[:1] == "#" and bool(_DIGEST.fullmatch(value))


class Wording:
    """The words that belong to the template of some labelled pages, and not to their content.

    Of several pages, those are the words that most of them have. Of a single one, they are its labels of one word
    ("Price:") and the words that come once for each record. The names of the slots count too.
    """

    def __init__(self, examples: Sequence[Example]) -> None:
        distinct = list({example.page.text: example for example in examples}.values())
        pages = [_words(example.page.text) for example in distinct]
        labels = [label for example in examples for label in example.labels]
        self._words = {"0", *(word for label in labels for slot in label.slots for word in _words(slot))}
        self._pairs = {pair for words in pages for pair in pairwise(words)}
        if len(pages) > 1:
            self._words |= _in_most([set(words) for words in pages])
            self._names = _in_most([_names(example) for example in distinct])
            return
        self._names = set()
        own = {stem(word) for word in _ONE_WORD_LABEL.findall(distinct[0].page.text)}
        if len(labels) >= _FEWEST_RECORDS:
            own |= {word for word, count in Counter(pages[0]).items() if count >= len(labels)}
        self._words |= own - {w for label in labels for texts in label.slots.values() for w in _words(" ".join(texts))}

    def quotable(self, text: str) -> bool:
        """Whether a text is made of the template's words. An e-mail address never is."""
        return "@" not in text[1:] and self._words.issuperset(_words(text))

    def quotable_name(self, name: str) -> bool:
        """Whether a class or an id is the template's, unlike `author-ann-lee` on a page that names Ann Lee."""
        pairs = (pair for pair in pairwise(_words(name)) if not self._words.issuperset(pair))
        return name in self._names or ("@" not in name[1:] and self._pairs.isdisjoint(pairs))


def _words(text: str) -> list[str]:
    return [stem(word) for word in _WORD.findall(text)]


def _names(example: Example) -> set[str]:
    return {name for node in example.page.nodes for name in (*node.attr("class").split(), node.attr("id"))}


def _in_most(pages: Sequence[Iterable[str]]) -> set[str]:
    counts = Counter(word for page in pages for word in page)
    return {word for word, count in counts.items() if 2 * count > len(pages)}

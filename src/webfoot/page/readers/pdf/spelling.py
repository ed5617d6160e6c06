"""Restoring words as they were typed: ligatures, loose accents, and breaks at the end of a line."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

SOFT_HYPHEN = "\xad"

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_TEX_LIGATURES = dict(zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
"""Their places in TeX's T1 encoding, which come through if a font has no map to Unicode."""
_ACCENTS = dict(zip("´`¨ˆ˜¸ˇ˚", "\u0301\u0300\u0308\u0302\u0303\u0327\u030c\u030a", strict=True))
_LOOSE_ACCENT = re.compile(r"[´¨ˆ][aeiıouAEIOU]|˜[nao]|¸[cC]|ˇ[cerszCSZ]|˚[aA]|(?<=[a-z])`[ae](?!')|(?<!\S)`a(?!\S)")
_UNUSUAL = re.compile("[\x00-\x08\x0b-\x1f´`¨ˆ˜¸ˇ˚\ud800-\udfff\ufb00-\ufb06]|\xad.")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f]|\xad(?=.)")
_BROKEN = re.compile(r"(?<=\S)[\xad\u2010-]$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_LETTERS = re.compile(r"(?<![^\W\d_])[^\W\d_]*$")
_FIRST_LETTERS = re.compile(r"[^\W\d_]*")
_HOST_START = re.compile(r"@|://|\bwww\.")
_HOST_END = re.compile(r"(?:[a-z\d-]+\.)*(?:com|org|net|edu|gov)\W*|[a-z\d-]{2,}(?:\.[a-z]{2,})+\W*")
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw", "en", "of", "og", "eller", "och"})
"""After these a hyphen stands for a word's shared end, as in "pre- and post-war"."""
_OPEN_COMPOUNDS = {"en": ("the", "and", "is"), "fr": ("les", "et", "est")}
"""Languages that seldom write a new compound as one word, with common words that tell a text in each."""


def repaired(text: str) -> str:
    r"""A line with single spaces, its ligatures expanded, and the accents that TeX draws apart put on their letters.

    >>> repaired("d´eﬁnition  tr`es")
    'définition très'
    """
    if _UNUSUAL.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_LIGATURES)
        text = re.sub("[\x1b-\x1f](?=[a-z])|(?<=[a-z])\x1b", lambda match: _TEX_LIGATURES[match[0]], text)
        text = _CONTROLS.sub("", _LOOSE_ACCENT.sub(_accented, text))
    return (re.sub(" {2,}", " ", text) if "  " in text else text).strip()


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", match[0][1].replace("ı", "i") + _ACCENTS[match[0][0]])


def is_unspaced(character: str) -> bool:
    """Whether lines may break beside this character with no space, as in Chinese and Japanese but not Korean."""
    return character >= "\u2e80" and unicodedata.east_asian_width(character) in "WF" and not "가" <= character <= "힣"


def is_broken(line: str) -> bool:
    """Whether a line ends in the middle of a word."""
    return bool(_BROKEN.match(line, len(line) - 1))


class LineJoiner:
    """Joins the lines of a paragraph. The document's own words tell a compound's hyphen from the typesetter's."""

    def __init__(self, lines: Sequence[str]) -> None:
        breaks = [_halves(line, following) for line, following in pairwise(lines) if is_broken(line)]
        self._words = Counter(_WORD.findall("\n".join(lines).lower().replace("\u2010", "-")) if breaks else ())
        self._words.subtract(half for halves in breaks for half in halves)
        self._pairs: Counter[tuple[str, str]] = Counter()
        for word, count in list(self._words.items()):
            if "-" in word:
                self._pairs.update(dict.fromkeys(pairwise(word.split("-")), count))
                self._words.update(dict.fromkeys(word.split("-"), count))
        self._heads, self._tails = {head for head, _ in self._pairs}, {tail for _, tail in self._pairs}
        # Word processors break only at hyphens that were typed, and those seldom end a line.
        attested = sum(self._words[head + tail] > 0 for head, tail in breaks)
        self._hyphenates = 5 * attested >= len(breaks) or len(breaks) > 1 + len(lines) / 30
        self._new_compounds = self._unlisted_compounds(breaks) if self._hyphenates else set()

    def ending(self, line: str, following: str) -> str:
        """`line` as it must be for `following` to be added to it.

        >>> lines = ["a well-known exam-", "ple is well-", "known"]
        >>> [LineJoiner(lines).ending(*pair) for pair in pairwise(lines)]
        ['a well-known exam', 'ple is well-']
        """
        if is_broken(line):
            return line[:-1] + self._hyphen(line, following)
        last, first = line.rpartition(" ")[2], following.partition(" ")[0]
        in_address = "/" in last and (last[-1] in "/_=" or ("://" in last and last[-1] == "." and first[0].islower()))
        if in_address and re.search(r"\w[/.]\w|/$", first) and not first.startswith(("/", "http")):
            return line
        if last[-1:] == "." and _HOST_START.search(last[-200:]) and _HOST_END.fullmatch(first):
            return line
        closed_dash = line[-1] in "–—" and len(last) > 1
        return line if closed_dash or is_unspaced(line[-1]) or is_unspaced(following[0]) else f"{line} "

    def _hyphen(self, line: str, following: str) -> str:
        head, tail = _halves(line, following)
        if not head or not tail:
            return "-"
        closed, hyphenated = self._words[head + tail], self._pairs[head, tail]
        if closed > 0 or hyphenated:
            return "-" if hyphenated > closed else ""
        if tail in _CONJUNCTIONS and following[len(tail) :][:1] in (" ", ".") and self._is_compound_head(head):
            return "- "
        if (
            not self._hyphenates
            or len(head) == 1
            or following[:2].istitle()
            or following[0].isupper() != line[-2].isupper()
        ):
            return "-"
        words = self._words[head] > 0 and self._words[tail] > 0 and len(head) > 2 and len(tail) > 2
        is_compound = words and (head in self._heads or tail in self._tails)
        return "-" if is_compound or (head, tail) in self._new_compounds else ""

    def _unlisted_compounds(self, breaks: list[tuple[str, str]]) -> set[tuple[str, str]]:
        """The breaks between two common words that general language never writes as one, such as "mixed-mode"."""
        words, least = self._words, self._words.total() / 50
        lang = next(
            (lang for lang, signs in _OPEN_COMPOUNDS.items() if sum(map(words.__getitem__, signs)) > least), None
        )
        unseen = (pair for pair in breaks if min(map(len, pair)) > 2 and words["".join(pair)] <= 0)
        if not lang or not (doubtful := [(head, tail) for head, tail in unseen if max(words[head], words[tail]) > 0]):
            return set()
        from webfoot.lang.general import per_million  # Slow to load.

        rates = per_million([word for pair in doubtful for word in (*pair, "".join(pair))], lang).reshape(-1, 3)
        return {
            pair
            for pair, (head, tail, closed) in zip(doubtful, rates, strict=True)
            if min(head, tail) > 1 and closed < 0.1
        }

    def _is_compound_head(self, head: str) -> bool:
        return head in self._heads or self._words[head] > 0 or head.endswith("s")


def _halves(line: str, following: str) -> tuple[str, str]:
    head, tail = _LAST_LETTERS.search(line[-60:-1]), _FIRST_LETTERS.match(following)
    return head[0].lower() if head else "", tail[0].lower() if tail else ""

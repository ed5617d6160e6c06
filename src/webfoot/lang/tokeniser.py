"""Cut text into tokens: first at white space, into chunks, then each chunk by its language's grammar.

The tokens of a chunk, end to end, are the chunk. Nothing is dropped or rewritten, so offsets follow from lengths.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from webfoot.lang.grammar import Grammar
from webfoot.lang.hashing import normalised
from webfoot.lang.scripts import UNSPACED

# Control characters stand in for the space of "50 000" while the text is cut. The text's own are blanked first.
_SPACES, _STAND_INS = " \xa0\u202f\u2009", "\x01\x02\x03\x04"
_HIDE, _RESTORE = str.maketrans(_SPACES, _STAND_INS), str.maketrans(_STAND_INS, _SPACES)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_SPACED_NUMBER = re.compile(r"[1-9](?<![\w.,/-].)[0-9]{0,2}(?:[ \xa0\u202f\u2009][0-9]{3}(?![0-9])){1,5}")

# `\w` leaves out combining marks, the soft hyphen and joiners, all of which sit inside words.
_INSIDE = r"[\w\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff\xad\u200c\u200d\u2060]"
_LETTER = r"[^\W\d_]"
_APOSTROPHE = "['’ʼ]"
_HYPHEN = "[-‐‑]"
_DOMAINS = "com|org|net|edu|gov|info|io|eu|fr|de|es|it|nl|dk|be|ch|ca|uk|html?|pdf|docx?|xlsx?|jpe?g|png|txt|php|js|py"
_ADDRESSES = (
    r"(?:(?:https?|ftp)://|www\.|mailto:)[^<>\"«»“”]*[\w/=#]",
    r"\w[\w.+-]{0,63}@\w[\w-]{0,63}(?:\.\w[\w-]{0,63}){0,8}",
    rf"\w[\w-]{{0,63}}(?:\.[\w-]{{1,63}}){{0,5}}\.(?-i:{_DOMAINS})\b(?:/[\w/.%-]*[\w/])?",
    rf"(?<!\w)(?:#{_LETTER}\w*|@{_LETTER}\w*(?:-\w+)*)",
)
_TELEPHONE = r"(?:\d{3}-){1,2}\d{4}\b"
_MEASURE = r"\d+(?:[.,:]\d+)*(?=(?:[ap]m|k|mm?|km|kg|[mk]w|mph|lbs?|ft)\b)"
# Smileys; HTML entities escaped twice; runs of signs; then any other character, with what joins it into one emoji.
_SIGNS = (
    r"^(?:[:;=]-?(?:[()]+|(?-i:[DP]))|<3)$|\){3,}$",
    r"(?:&(?:#\d{2,5}|quot|amp|[lg]t|nbsp);)+",
    r"\.{2,}|[.!?]*[!?][.!?]*|-{2,}|''|``|,,|[*=_~+#<>$]{2,}|°[CF]\b",
    r"[\U0001f1e6-\U0001f1ff]{2}|.(?:[\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|\u200d.)*",
)
_MARKS = r"\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u0eb1\u0eb4-\u0ebc\u0ec8-\u0ece\u102b-\u103e\u17b4-\u17d3\u3099\u309a"
_CHARACTER = re.compile(rf"([{UNSPACED}][{_MARKS}]*)")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FOOTNOTE = re.compile(rf"(?:(?<={_LETTER}{{4}})|(?<=[.!?,;:)»”]))([{_RAISED}]+)")
_STEM = rf"{_LETTER}(?:{_INSIDE}|{_HYPHEN}){{2,40}}"
_INCLUSIVE_SIGN = r"(?:[·‧•⋅∙.:*_]|(?<=\w{4})/-?)"


class Tokeniser:
    def __init__(self, grammar: Grammar, by_character: bool = False) -> None:
        """With `by_character`, each character of a script that has no spaces is a token."""
        self._spaced_numbers, self._joins = grammar.spaced_numbers, grammar.inclusive_joins
        self._apart = _CHARACTER if by_character else _FOOTNOTE
        lettered = any(word.lstrip("*").isalpha() for word in (*grammar.elisions, *grammar.clitics))
        self._keeps_words = not lettered and not by_character
        self._fused = {word.replace("+", "").lower() for word in grammar.fused}
        endings = _inclusive_endings(grammar)
        self._inclusive = re.compile(rf"(?m)^({_STEM})({endings})$")
        self._tokens = re.compile("|".join(_alternatives(grammar, endings)), re.IGNORECASE).findall

    def prepared(self, text: str) -> str:
        """The text at the same length, with white space wherever chunks part, and only there."""
        text = _INVISIBLE.sub(" ", text)
        return _SPACED_NUMBER.sub(lambda number: number[0].translate(_HIDE), text) if self._spaced_numbers else text

    def split(self, chunk: str) -> list[str]:
        """The tokens of one chunk of prepared text. It may hold white space that is not ASCII's."""
        if self._keeps_words and chunk.isalpha() and "ʼ" not in chunk and chunk.lower() not in self._fused:
            return [chunk]  # As most chunks are.
        tokens: list[str]
        if not chunk.isprintable() and chunk.split() != [chunk]:
            return [token for part in chunk.split() for token in self.split(part)]
        if not chunk.isascii() and len(parts := self._apart.split(chunk)) > 1:
            # The odd parts are those that the pattern set apart.
            tokens = [one for index, part in enumerate(parts) for one in ([part] if index % 2 else self._tokens(part))]
        else:
            tokens = self._tokens(chunk)
        return tokens if chunk.isprintable() else [token.translate(_RESTORE) for token in tokens]

    def plain(self, forms: Sequence[str]) -> list[str]:
        """The forms as the tagger reads them: `normalised`, and with inclusive spellings made ordinary words."""
        spellings = normalised(forms)
        return [form if form.isalpha() else self._inclusive.sub(self._ordinary, form) for form in spellings]

    def _ordinary(self, match: re.Match[str]) -> str:
        stem, ending = match[1], "".join(filter(str.isalpha, match[2]))
        if self._joins:
            return stem + ending.lower()
        return stem + "s" * (ending.endswith("s") and not stem.endswith(("s", "x")))


def _inclusive_endings(grammar: Grammar) -> str:
    """A pattern for "·e·s", ":innen" and "(e)s"."""
    ending = rf"(?:{_any_of(grammar.inclusive)})"
    return rf"(?-i:(?:{_INCLUSIVE_SIGN}{ending}(?!{_LETTER})|\(-?{ending}\)s?){{1,2}})"


def _alternatives(grammar: Grammar, inclusive_endings: str) -> list[str]:
    """The kinds of token, in the order in which they are tried."""
    joiner = rf"{_APOSTROPHE}|(?-i:(?<=[A-Z])&(?=[A-Z]))|(?<=\d)[.,:/\x01-\x04](?=\d)"
    joiner += "|(?<=l)·(?=l)"  # Catalan "instal·lació"
    if not grammar.split_hyphens:
        joiner += f"|{_HYPHEN}"
    elif grammar.prefixes:
        joiner += f"|(?={_HYPHEN})(?:{'|'.join(_after(prefix) for prefix in grammar.prefixes)})."
    end = rf"(?!{_INSIDE}|(?:{joiner}){_INSIDE})"
    pairs = (word.partition("+") for word in grammar.fused)
    clitic = _any_of(grammar.clitics)
    last_clitics = rf"(?:{clitic}){{0,3}}{end}"
    return [
        # The look-aheads spare most words the longest alternatives.
        rf"(?=[^.@:#]{{0,64}}[.@:#].)(?:{'|'.join(_ADDRESSES)})",
        rf"(?=[^.]{{1,12}}\.)(?:{_pointed(grammar)})(?!\.\.)",
        rf"(?:{_any_of(grammar.whole)}){end}",
        _any_of(grammar.elisions),
        *(rf"{_spelled(first)}(?={_spelled(second)}{end})" for first, _, second in pairs),
        rf"(?:(?<={_INSIDE})|(?<=\.)|^)(?:{clitic})(?={last_clitics})",
        *([rf"(?={_STEM}[^\w\s,].){_STEM}{inclusive_endings}(?![\w/'’]|\.\w)"] if grammar.inclusive else []),
        _TELEPHONE,
        *([_MEASURE] if grammar.split_hyphens else []),
        # A word: as little as leaves only clitics before its end.
        rf"(?!_){_INSIDE}(?:{_INSIDE}|(?:{joiner})(?={_INSIDE}))*?(?={last_clitics})",
        *_SIGNS,
    ]


def _pointed(grammar: Grammar) -> str:
    """Tokens that keep their point: "U.S." and "J.-P.", abbreviations, "J.", and in some languages "3." for "third"."""
    kinds = [
        rf"(?:{_LETTER}\.{_HYPHEN}?){{1,8}}{_LETTER}(?:\.|\b)",
        _any_of(grammar.abbreviations),
        r"(?-i:[A-ZÀ-ÝА-ЯŁŚŻ])[\u0300-\u036f]?\.",
        *([r"^\d{1,2}\.$"] if grammar.ordinal_points else []),
    ]
    return "|".join(kinds)


def _after(prefix: str) -> str:
    return rf"(?<=\b{re.escape(prefix)})"


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words that fits, whether its accents are composed or not."""
    spellings = {unicodedata.normalize(form, word) for word in words for form in ("NFC", "NFD")}
    return "|".join(map(_spelled, sorted(spellings, key=lambda word: (-len(word), word)))) or "(?!)"


def _spelled(word: str) -> str:
    if word.startswith("*"):
        return rf"{_LETTER}{{1,12}}{_spelled(word[1:])}(?={_LETTER})"
    return "".join({"'": _APOSTROPHE, "’": _APOSTROPHE, "-": _HYPHEN}.get(sign, re.escape(sign)) for sign in word)

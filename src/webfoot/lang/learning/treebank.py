"""What a model learns from."""

from typing import NamedTuple

from webfoot.lang.tokeniser import Tokeniser


class TaggedWord(NamedTuple):
    """A token of a treebank or an entry of a lexicon. `lemma` is empty where it is not given."""

    form: str
    lemma: str
    tag: str
    inflection: str = ""


class SurfaceToken(NamedTuple):
    """What the text shows: one word, or several that are written as one ("du", "don't")."""

    form: str
    words: tuple[TaggedWord, ...]


class Sentence(NamedTuple):
    text: str
    tokens: list[SurfaceToken]

    def words(self, tokeniser: Tokeniser) -> list[TaggedWord]:
        """The sentence as the analyser cuts it: a contraction that stays whole has its first word's tag and lemma."""
        words: list[TaggedWord] = []
        for token in self.tokens:
            if len(token.words) == 1 or tokeniser.split(token.form) == [word.form for word in token.words]:
                words += token.words
            else:
                words.append(token.words[0]._replace(form=token.form))
        return words

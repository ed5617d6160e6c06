"""Train the three parts of a model."""

from collections.abc import Sequence

from webfoot.lang.grammar import Grammar
from webfoot.lang.hashing import normalised
from webfoot.lang.learning.lemmas import learn_lemmas
from webfoot.lang.learning.lexicon import Lexicon, build_dictionary, lemmatised, vetted
from webfoot.lang.learning.network import learn_network
from webfoot.lang.learning.treebank import Sentence, TaggedWord
from webfoot.lang.model import Tagger
from webfoot.lang.tokeniser import Tokeniser


def learn_model(lang: str, sentences: Sequence[Sentence], lexicon: Lexicon, grammar: Grammar) -> Tagger:
    tokeniser = Tokeniser(grammar)
    lines = [_normalised(sentence.words(tokeniser)) for sentence in sentences]
    words = [word for sentence in lines for word in sentence]
    dictionary = build_dictionary(lexicon)
    lemmatiser = learn_lemmas([vetted(lexicon, word) for word in words], lemmatised(lexicon, words), dictionary)
    return Tagger(lang, dictionary, learn_network(lines, dictionary), lemmatiser)


def _normalised(sentence: list[TaggedWord]) -> list[TaggedWord]:
    forms, lemmas = normalised([word.form for word in sentence]), normalised([word.lemma for word in sentence])
    return [TaggedWord(form, lemma, word.tag) for form, lemma, word in zip(forms, lemmas, sentence, strict=True)]

"""Text to sentences, tokens, tags, lemmas and noun phrases."""

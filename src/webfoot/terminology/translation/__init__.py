"""Translations of terms, found in a corpus that holds the same pages in two languages. No dictionary is used.

`pairing` finds the pages that translate each other, `alignment` their sentences, and `bitext` keeps the result as a
stage. `equivalents` then gives a term the one that keeps appearing opposite it.
"""

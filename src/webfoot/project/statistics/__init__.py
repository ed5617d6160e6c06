"""A corpus in figures: its crawl, sizes, languages, lexicon, coverage, categories and noun phrases."""

from webfoot.project.statistics.figures import Statistics, lexicon, side_by_side

__all__ = ["Statistics", "lexicon", "side_by_side"]

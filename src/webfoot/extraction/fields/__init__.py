"""CRYSTAL as in the paper: concept definitions that extract whole fields of a segment into a case frame."""

from webfoot.extraction.fields.learning import MIN_COVERAGE, TOLERANCE, learn
from webfoot.extraction.fields.model import Model

__all__ = ["MIN_COVERAGE", "TOLERANCE", "Model", "learn"]

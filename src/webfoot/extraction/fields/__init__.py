"""CRYSTAL as in the paper: concept definitions that extract whole fields of a segment into a case frame."""

from webfoot.extraction.fields.learning import MIN_COVERAGE, TOLERANCE, learn
from webfoot.extraction.fields.model import FieldModel

from_data = FieldModel.from_data

__all__ = ["MIN_COVERAGE", "TOLERANCE", "FieldModel", "from_data", "learn"]

"""What is true of writing systems, whatever the language: the marks that end a sentence, and which use no spaces."""

SPACED_ENDS = ".!?…؟।"
"""These end a sentence where white space follows."""
FULL_WIDTH_ENDS = "。！？"
"""These end a sentence of Chinese or Japanese, and no space follows."""
SENTENCE_ENDS = SPACED_ENDS + FULL_WIDTH_ENDS

IDEOGRAPH_RANGES = (
    (0x3005, 0x3007), (0x3040, 0x30FF), (0x31F0, 0x31FF), (0x3400, 0x9FFF),
    (0xF900, 0xFAFF), (0xFF66, 0xFF9F), (0x20000, 0x3FFFF),
)  # fmt: skip
"""The first and last code point of each run of Chinese characters and Japanese kana."""
UNSPACED_RANGES = (
    (0x0E00, 0x0EFF), (0x1000, 0x109F), (0x1780, 0x17FF), (0x1950, 0x19DF), (0x1A20, 0x1AAF), *IDEOGRAPH_RANGES,
)  # fmt: skip
"""The scripts that put no space between words: those, and Thai, Lao, Burmese, Khmer and the Tai scripts."""


def _character_class(ranges: tuple[tuple[int, int], ...]) -> str:
    return "".join(f"{chr(first)}-{chr(last)}" for first, last in ranges)


# The same ranges, to put between the brackets of a regular expression.
IDEOGRAPHS = _character_class(IDEOGRAPH_RANGES)
UNSPACED = _character_class(UNSPACED_RANGES)

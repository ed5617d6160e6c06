"""How likely each block of a page is to be main text."""

from webfoot.page import Page


def block_scores(page: Page) -> list[float]:
    return [0.9 * (1 - block.link_length / len(block.text)) for block in page.blocks]

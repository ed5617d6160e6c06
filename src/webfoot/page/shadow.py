"""Declarative shadow roots, which a browser shows without running any script."""

from collections import defaultdict

from turbohtml import Document, Element, Node

_ROOT = "template[shadowrootmode], template[shadowroot]"


def flatten(document: Document) -> Document:
    """Replace the children of each shadow host by its shadow tree, with those children in their slots."""
    roots = [template for template in document.find_all("template") if template.matches(_ROOT)]
    # Slots are listed first, since flattening an inner root would bring its slots into the outer one.
    slots = defaultdict(list)
    for slot in document.find_all("slot") if roots else ():
        templates = (one for one in slot.ancestors if isinstance(one, Element) and one.tag == "template")
        slots[next(templates, None)].append(slot)
    for root in reversed(roots):
        if isinstance(host := root.parent, Element) and len(root):
            _fill(host, root, slots[root])
    return document


def _fill(host: Element, root: Element, slots: list[Element]) -> None:
    """A child that no slot takes is not shown. A slot that takes none shows its own content."""
    assigned: dict[str, list[Node]] = defaultdict(list)
    for child in list(host):
        if child != root:
            assigned[(child.attr("slot") or "") if isinstance(child, Element) else ""].append(child.extract())
    for slot in slots:
        if children := assigned.pop(slot.attr("name") or "", None):
            slot.clear()
            slot.extend(children)
    host.extend(list(root[0]))
    root.extract()

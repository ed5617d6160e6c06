"""The Rules view: where each slot's values are found, and how that agrees with the labels."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from webfoot.app.workspace import Chosen, render

routes = APIRouter()


@routes.get("/rules")
def rules(request: Request, kind: Chosen) -> HTMLResponse:
    labelling = kind.labelling
    learned = labelling.rules() if labelling else None
    stored = None if kind.collection else kind.project.rule_sets().get(kind.name)
    if not labelling or (stored and not labelling.makes_rules()):
        return render(request, "rules", kind=kind, learned=None, stored=stored)
    matches, sentences = (labelling.matches(), labelling.describe()) if learned else ([], {})
    slots = {slot: (words, [one for one in matches if one.slot == slot]) for slot, words in sentences.items()}
    return render(request, "rules", kind=kind, learned=learned, stored=None, slots=slots)

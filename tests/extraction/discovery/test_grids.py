import pytest

import webfoot

TEAS = [("Sencha", "Japon", "Vert"), ("Assam", "Inde", "Noir"), ("Oolong", "Chine", "Bleu"), ("Uva", "Ceylan", "Noir")]


@pytest.mark.parametrize("numbered", [False, True])
def test_the_columns_of_an_aria_grid_are_named_by_its_headers(numbered):
    def row(role, texts):
        index = "aria-colindex={}" if numbered else ""
        cells = (f"<div class='c c{n}' role={role} {index.format(n)}>{text}</div>" for n, text in enumerate(texts, 1))
        return f"<div class=r role=row>{''.join(cells)}</div>"

    body = "".join(row("gridcell", tea) for tea in TEAS)
    page = f"<div role=grid><div>{row('columnheader', ['Nom', 'Origine', 'Couleur'])}</div><div>{body}</div></div>"
    rows = webfoot.discover([page], kind="list").rows
    assert [(row["nom"], row["origine"], row["couleur"]) for row in rows] == TEAS


@pytest.mark.parametrize("states", [("En stock", "Épuisé"), ("Auf Lager", "Ausverkauft"), ("Disponible", "Agotado")])
def test_availability_is_one_column_though_each_state_has_its_own_class(states):
    wanted = [states[n == 2] for n in range(len(TEAS))]
    cards = (
        f"<div class=card><h3>{tea[0]}</h3><b>{n + 3},50 €</b><p class={'ko' if n == 2 else 'ok'}>{state}</div>"
        for n, (tea, state) in enumerate(zip(TEAS, wanted, strict=True))
    )
    assert [row["availability"] for row in webfoot.discover(["".join(cards)], kind="list").rows] == wanted

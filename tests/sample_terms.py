"""Small corpora whose terms are known."""

import json

WIND = [
    "L'énergie éolienne progresse dans toute la région. Les pales tournent lentement au-dessus des champs.",
    "Énergie éolienne\n\nLe ministre défend les énergies éoliennes depuis longtemps. Une pale mesure quarante mètres.",
    "On réduit les gaz à effet de serre grâce à l’énergie éolienne. Le rotor porte trois pales très légères.",
    "Les pommes de terre poussent sous les pylônes. Le charbon rejette des gaz à effet de serre chaque hiver.",
    "Les habitants discutent de l'énergie éolienne au marché. Ils comptent les gaz à effet de serre émis par la ville.",
]
ENGLISH = (
    "The wind farm lies off the coast. Two wind farms were built there last year, and a third windfarm is planned."
)
FINNISH = "Tuulivoimala tuottaa sähköä rannikolla, ja kunnan asukkaat keskustelevat siitä joka päivä torilla."


def rows(texts, **columns):
    """Rows of JSON Lines. A column is a list with a value for each text."""
    return [
        {"id": f"d{number}", "text": text, **{name: values[number] for name, values in columns.items()}}
        for number, text in enumerate(texts)
    ]


def save(path, found):
    path.write_text("".join(json.dumps(row) + "\n" for row in found), encoding="utf-8")
    return path

"""Records without labels: find the tables that pages hold, and read them from more pages of the same template.

`templates` groups the pages, and a `survey` of each group asks six finders for rows: repeated elements (`lists`, whose
values `alignment` lines up), table grids (`tables`), nested links (`contents`), changelogs (`releases`), JSON
objects (`objects`), and the one record of a detail page (`details`).
`list_columns` and `detail_columns` merge, split, rank and name what they propose. A `Layout` keeps it.
"""

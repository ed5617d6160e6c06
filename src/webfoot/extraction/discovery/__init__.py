"""Records without labels: find the tables that pages hold, and read them from more pages of the same template.

`layouts.find_layouts` is the way in. It groups pages by template (`templates`), and asks four finders for rows: repeated
elements (`lists`, whose values `alignment` lines up), table grids (`tables`), JSON objects (`objects`) and the one record
of a detail page (`details`). `columns` then merges, splits, ranks and names what they propose.
"""

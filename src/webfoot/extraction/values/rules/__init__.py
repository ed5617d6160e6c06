"""CRYSTAL's induction of rules for where values start and end, and the search for values with those rules."""

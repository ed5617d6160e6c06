"""What linguists ask of a corpus: concordances, word lists, collocates and trends."""

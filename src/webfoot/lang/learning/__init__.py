"""Make a language's model from a treebank and a dictionary."""

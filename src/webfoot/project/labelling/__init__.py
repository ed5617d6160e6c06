"""The labels that a project keeps, and the rules learned from them."""

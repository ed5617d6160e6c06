"""What can be asked of a page's units (tokens, text nodes, addresses), and which units meet a constraint."""

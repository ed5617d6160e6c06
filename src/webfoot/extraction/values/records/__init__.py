"""From a page's candidate values to its records."""

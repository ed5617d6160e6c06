"""Turn web sites into a clean corpus, its terminology, a search index and database records."""

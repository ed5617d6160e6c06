"""From pages to documents: main text, metadata, language and near-duplicates."""

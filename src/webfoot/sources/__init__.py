"""Files, folders, WARC and JSON Lines as a stream of resources."""

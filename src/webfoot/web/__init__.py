"""HTTP, URLs, robots.txt and WARC."""

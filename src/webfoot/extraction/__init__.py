"""Records from pages: by rules learned from labels (`values`, `fields`), or with no labels (`discovery`)."""

"""What a page says of its own title and date of publication."""

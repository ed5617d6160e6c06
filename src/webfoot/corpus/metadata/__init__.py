"""What a page says of its own title, author and date of publication."""

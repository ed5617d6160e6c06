"""PDF: PDFium gives lines, and a layout pass makes paragraphs of them."""

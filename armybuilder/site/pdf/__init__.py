"""Making PDFs: the print page, and the process that typesets."""

"""The import page, storing what it reads, and downloads."""

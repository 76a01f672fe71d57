"""Bytes to values and back, one module a format. Nothing here touches the database."""

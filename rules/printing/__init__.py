"""Statlist -> card -> page."""

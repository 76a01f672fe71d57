"""One-line messages shown on the next page, some with a way back."""

from django.contrib import messages
from django.http import HttpRequest


def offer_undo(request: HttpRequest, text: str, undo_url: str) -> None:
    """The notice gets an Undo button that posts to `undo_url`."""
    messages.info(request, text, extra_tags=undo_url)

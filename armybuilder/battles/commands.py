"""From a battle page's form to the writer, and to the sheet of questions that comes back."""

from typing import Any

from django.http import HttpRequest

from armybuilder.battles import writer
from armybuilder.battles.models import Battle
from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key, stored_key
from rules.battle.command import Command
from rules.battle.table import NeedsInput

_OWN_FIELDS = {"csrfmiddlewaretoken", "once", "do", "go", "dice", "overrule", "real"}


def apply(request: HttpRequest, found: Battle) -> dict[str, Any]:
    """What the page must show besides the board: a question, or a refusal."""
    command, answers = Command.parse(request.POST.get("do", "")), dict(request.POST.lists())
    # A form's buttons say which stage they confirm. A change to a field confirms none.
    verb, _colon, stage = request.POST.get("go", "").partition(":")
    if verb == "cancel":
        return {}
    if stage:
        stage, _colon, face = stage.partition("=")
        answers["passed"] = [*answers.get("passed", ()), stage]
        answers |= {stage: [face]} if face else {}
        answers |= {"real": [str(int(verb == "real"))]} if verb in ("real", "roll") else {}
    try:
        if command.order == "undo":
            awaited = request.POST.get("undoes")
            seen = writer.number_of(found, stored_key(awaited)) if awaited else command.value
            writer.undo(found, idempotency_key(request), seen or command.who)
        elif "asking" in request.POST and not stage:
            writer.preview_order(found, command, answers)
        else:
            writer.order(found, idempotency_key(request), command, answers)
            if answers.get("singly") == ["1"]:
                return _next_shooter(found, command)
    except NeedsInput as pause:
        return {"pause": pause, "command": command, "kept": _kept(pause)}
    except Refused as error:
        return {"refusal": error}
    return {}


def _next_shooter(found: Battle, command: Command) -> dict[str, Any]:
    """The same sheet again, while anyone has yet to fire."""
    try:
        writer.preview_order(found, command, {"singly": ["1"]})
    except NeedsInput as pause:
        if any(ask.name == "shooters" and ask.value for ask in pause.asks):
            return {"pause": pause, "command": command, "kept": [], "follows_a_shot": True}
    except Refused:
        pass
    return {}


def _kept(pause: NeedsInput) -> list[tuple[str, str]]:
    """The answers of earlier stages, which ride along in hidden fields."""
    answers = pause.answers
    kept = {"real": answers.get("real", []), "dice": [" ".join(map(str, pause.dice))]}
    kept |= pause.settled
    if pause.stage != "start":
        shown = {ask.name for ask in pause.asks} | _OWN_FIELDS - {"overrule"} | {"asking"}
        kept |= {name: values for name, values in answers.items() if name not in shown}
        kept["passed"] = [stage for stage in answers.get("passed", ()) if stage != pause.stage]
    return [(name, value) for name, values in kept.items() for value in values]

"""From a battle page's form to the writer, and to the sheet of questions that comes back."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from armybuilder.battles import unfinished, writer
from armybuilder.battles.models import Battle
from armybuilder.site.changes import Refused
from armybuilder.site.http import idempotency_key, stored_key
from rules.battle.command import Command
from rules.battle.table import NeedsInput

Fields = list[tuple[str, str]]
_OF_ONE_POST = {"csrfmiddlewaretoken", "once", "go", "amends", "asking"}


def apply(request: HttpRequest, found: Battle) -> dict[str, Any]:
    """What the page must show besides the board: a question, or a refusal."""
    command, key = Command.parse(request.POST.get("do", "")), idempotency_key(request)
    # A form's buttons say which stage they confirm. A change to a field confirms none.
    verb, _colon, stage = request.POST.get("go", "").partition(":")
    if verb == "cancel":
        return {}
    answers = _answers(dict(request.POST.lists()), verb, stage)
    try:
        if command.order == "undo":
            awaited = request.POST.get("undoes")
            seen = writer.number_of(found, stored_key(awaited)) if awaited else command.value
            writer.undo(found, key, seen or command.who)
        elif number := request.POST.get("amends"):
            given = {name: values for name, values in answers.items() if name not in _OF_ONE_POST}
            writer.reopen(found, key, number, command, given)
        elif "asking" in request.POST and not stage:
            writer.preview_order(found, command, answers)
        else:
            writer.order(found, key, command, answers)
            shown = _next_shooter(found, command) if answers.get("singly") == ["1"] else {}
            is_typed = verb == "on" and answers.get("real") == ["1"]
            return shown | ({"amend": _amendment(request, found, key)} if is_typed else {})
    except NeedsInput as pause:
        return _asking(request, found, command, pause)
    except Refused as error:
        return {"refusal": error}
    return {}


def _answers(posted: dict[str, list[str]], verb: str, stage: str) -> dict[str, list[str]]:
    passed = posted.get("passed", [])
    if verb == "back":
        answers = {name: values for name, values in posted.items() if not name.startswith("roll-")}
        if stage != "die":
            return answers | {"passed": [each for each in passed if each != stage]}
        is_own = posted.get("real") == ["1"]  # what the app has rolled stays rolled
        return answers | ({"dice": [" ".join(unfinished.dice_in(posted)[:-1])]} if is_own else {})
    if not stage:
        return posted
    stage, _sign, face = stage.partition("=")
    answers = posted | {"passed": [*passed, stage]} | ({stage: [face]} if face else {})
    return answers | ({"real": [str(int(verb == "real"))]} if verb in ("real", "roll") else {})


def _asking(
    request: HttpRequest, found: Battle, command: Command, pause: NeedsInput
) -> dict[str, Any]:
    """The answers of earlier stages ride along in hidden fields."""
    kept, record = unfinished.answers_so_far(pause), found.unfinished.get(str(command))
    if pause.stage == "start":  # a second tab's sheet, which must not replace the record's dice
        record = None
    if record:
        kept["seen"] = [unfinished.version_of(record)]
    if pause.last_step and not pause.objections:
        kept |= {name: list(pause.answers.get(name, ())) for name in ("overrule", "objected")}
    is_own_die = pause.last_step == "die" and kept["real"] == ["1"]
    is_a_question = pause.last_step != "die" and not (record and pause.last_step == "start")
    seen = request.POST.get("seen")
    is_late = seen and record and kept["seen"] not in ([seen], [idempotency_key(request)])
    return {
        "pause": pause,
        "command": command,
        "kept": [(name, value) for name, values in kept.items() for value in values],
        "back": pause.last_step if is_own_die or is_a_question else "",
        "is_resumed": bool(record),
        "notice": is_late and _("Another phone has answered meanwhile. This is what is left."),
    }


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


def _amendment(request: HttpRequest, found: Battle, key: str) -> Fields:
    """Fields that take the order back and show its last sheet again, for a slip on the last die."""
    if not found.events.filter(once=key, number=found.length).exists():
        return []
    posted = [(name, value) for name, values in request.POST.lists() for value in values]
    last_stage = request.POST["go"].partition(":")[2].partition("=")[0]
    fields = [(name, value) for name, value in posted if name not in {*_OF_ONE_POST, last_stage}]
    return [*fields, ("amends", str(found.length))]

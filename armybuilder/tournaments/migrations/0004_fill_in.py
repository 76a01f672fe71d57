import secrets
from typing import Any

from django.db import migrations
from django.db.models import Max


def fill_in(apps: Any, schema_editor: Any) -> None:
    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    entrants, lists = rows("tournaments", "Entrant"), rows("tournaments", "HandedList")
    for pk in list(entrants.values_list("pk", flat=True)):
        entrants.filter(pk=pk).update(token=secrets.token_hex(16))
    for pk in list(lists.values_list("pk", flat=True)):
        lists.filter(pk=pk).update(summary=_summary(lists.get(pk=pk).document))

    for tournament in list(rows("tournaments", "Tournament")):
        games = rows("tournaments", "Game").filter(tournament=tournament)
        last = games.aggregate(last=Max("round", default=0))["last"]
        # One that has ended keeps its places. Pairing another round brings the tie-breaks.
        tournament.breaks_ties = not (last and all(map(_is_played, games)))
        if tournament.revealed and lists.filter(entrant__tournament=tournament).exists():
            tournament.shown_through = max(last, 1) if tournament.list_per_round else 1
        tournament.save(update_fields=["breaks_ties", "shown_through"])
        organisers = rows("tournaments", "Organiser").filter(tournament=tournament)
        if heir := organisers.order_by("-is_founder", "pk").first():
            organisers.filter(pk=heir.pk).update(is_founder=True)

    # Revoking a link removes its subscribers, so those of a pack with none came by a tournament.
    for pack in list(rows("catalogue", "Pack").filter(share_token=None).exclude(subscribers=None)):
        for tournament in rows("tournaments", "Tournament").filter(pack=pack):
            for player in pack.subscribers.all():
                rows("tournaments", "Loan").create(tournament=tournament, player=player)
        pack.subscribers.clear()


def _summary(document: dict[str, Any]) -> dict[str, Any]:
    bundled = [card for card in document["cards"] if "pack" not in card]
    return {
        "name": document["name"],
        "total": document["total"],
        "faction": document["factions"][0],
        "cards": [[card["edition"], card["id"], card["revision"]] for card in bundled],
    }


def _is_played(game: Any) -> bool:
    pairs = ((game.scenario_a, game.scenario_b), (game.army_a, game.army_b))
    return game.other_id is None or bool(game.named_winner) or any(None not in x for x in pairs)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_reports_links_and_rounds")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]

"""JSON Schemas of our files, from the same dataclasses that read them."""

from typing import Any

from armybuilder.formats.collection_json import CollectionDoc
from armybuilder.formats.documents import adapter
from armybuilder.formats.pack_json import PackDoc
from armybuilder.formats.roster_json import RosterDoc
from rules.editions import EDITIONS
from rules.statlist import PRICE_ONLY, Kind

MODELS: dict[str, type] = {
    "roster": RosterDoc,
    "pack": PackDoc,
    "collection": CollectionDoc,
}


def schema(name: str) -> dict[str, Any]:
    document = adapter(MODELS[name]).json_schema() | {"title": f"Bronepekhota {name}"}
    definitions = document.get("$defs", {})
    for part in (document, *definitions.values()):
        if "edition" in part.get("properties", ()):
            part["properties"]["edition"]["enum"] = list(EDITIONS)
    if "CardDoc" in definitions:
        definitions["CardDoc"]["allOf"] = [
            {
                "if": {
                    "properties": {"edition": {"const": edition}, "kind": {"const": kind.value}}
                },
                "then": {"properties": {"figures": _figures(edition, kind, definitions)}},
            }
            for edition in EDITIONS
            for kind in Kind
        ]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **document}


def _figures(edition: str, kind: Kind, definitions: dict[str, Any]) -> dict[str, Any]:
    whole = adapter(EDITIONS[edition].figures[kind])
    figures = whole.json_schema(ref_template=f"#/$defs/{{model}}{edition}")
    definitions |= {f"{name}{edition}": part for name, part in figures.pop("$defs", {}).items()}
    return {"anyOf": [figures, adapter(PRICE_ONLY[kind]).json_schema()]}

"""JSON Schemas of our files, from the same models that read them."""

from typing import Any

from pydantic import BaseModel

from armybuilder.exchange.card_json import figures_adapter
from armybuilder.exchange.collection_json import CollectionDoc
from armybuilder.exchange.pack_json import PackDoc
from armybuilder.exchange.roster_json import RosterDoc
from rules.editions import EDITIONS
from rules.statlist import Kind

MODELS: dict[str, type[BaseModel]] = {
    "roster": RosterDoc,
    "pack": PackDoc,
    "collection": CollectionDoc,
}


def schema(name: str) -> dict[str, Any]:
    document = MODELS[name].model_json_schema()
    definitions = document.get("$defs", {})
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
    whole = figures_adapter(edition, kind, False)
    figures = whole.json_schema(ref_template=f"#/$defs/{{model}}{edition}")
    definitions |= {f"{name}{edition}": part for name, part in figures.pop("$defs", {}).items()}
    return {"anyOf": [figures, figures_adapter(edition, kind, True).json_schema()]}

"""Every page but a battle's, and who opens it. The names in braces are `FullestSite`'s."""

from armybuilder.formats.missions import missions
from rules.editions import EDITIONS
from rules.statlist import Kind

PAGES = {
    "stranger": [
        "/",
        "/armies/",
        "/account/sign-in/",
        "/account/sign-up/",
        "/account/link/",
        "{device_link}",
        "{members_device_link}",
        "/calculator/",
        "/calculator/print/?kind=vehicle&weapon1=storm",
        "/compare/",
        "/first-game/",
        "/missions/",
        "/offline/",
        "/tournaments/",
        "{shared_pack}",
        "{shared_pack}print/",
        "{co_edit}",
        "{invitation}",
        "{invitation_to_a_side}",
        "{entering}",
        "{running}",
        "{helper_link}",
        "{entry_link}",
    ],
    "member": [
        "/account/",
        "/suggestions/",
        "{suggestion}",
        "{suggestion}amend/",
        "{accepted}",
        "{device_link}",
        "{members_device_link}",
        "/catalogue/2005/raptor/print/?paper=a4&reference=1&blanks=1",
    ],
    "player": ["/tournaments/", "{invitation}", "{entering}", "{running}", "{finished}"],
    "owner": [
        "/",
        "/armies/",
        "/account/sign-in/",
        "/account/sign-up/",
        "{device_link}",
        "{members_device_link}",
        "/import/",
        "/suggestions/mine/",
        "{accepted}",
        "/calculator/?kind=vehicle&chassis=flyer&weapon1=dice&range1=D6&power1=D6&ammo1=9",
        "/catalogue/2025/gryphon/",
        *(f"/missions/{slug}/" for slug in missions()),
        "/packs/",
        "{pack}",
        "{pack}print/",
        "{pack}factions/new/",
        "{pack}factions/faction/edit/",
        "{pack}2005/vehicle/print/",
        "{pack}2025/hero/",
        "{pack}2025/hero/edit/",
        "{pack}2005/priced/",
        "{pack}2005/priced/edit/?price_only=1",
        "/catalogue/2002/print/",
        "/catalogue/2002/robotech-1/",
        "/catalogue/2005/raptor/",
        "/catalogue/2025/mark-ballard/",
        "/catalogue/2025/?record=1&kind=vehicle",
        "/tournaments/",
        "{entering_desk}",
        "{entrant}",
        "{entrant}paste/1/",
        "{handed_list}",
        "{running_desk}",
        "{running_desk}rounds/1/",
        "{running_desk}rounds/4/",
        "{leaver}",
        "{finished_desk}",
        "{finished_desk}?editing=1",
    ],
}
PAGES_OF_AN_EDITION = {
    "stranger": ["{shared}", "{frozen}", "/rules/{edition}/", "/packs/new-card/?edition={edition}"],
    "owner": [
        "{army}",
        "{army}finish/",
        "{unfinished}finish/",
        "{army}share/",
        "{army}print/",
        "{shared}print/",
        "/armies/share/?army={key}",
        "/catalogue/{edition}/",
        *(f"{{pack}}{{edition}}/{kind}/{end}" for kind in Kind for end in ("", "edit/")),
        "/odds/{edition}/shot/?target={vehicle}",
        "/odds/{edition}/melee/?attacker={squad}&target={vehicle}",
        "/compare/?my-a={key}&b={shared}",
    ],
}
VISITS = [(who, page, "2005") for who, pages in PAGES.items() for page in pages]
VISITS += [
    (who, page, edition)
    for who, pages in PAGES_OF_AN_EDITION.items()
    for page in pages
    for edition in EDITIONS
]

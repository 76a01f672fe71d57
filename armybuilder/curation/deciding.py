"""What a curator does. Each operation names what the page showed, and runs through `apply`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from armybuilder.catalogue import moving, site_cards
from armybuilder.catalogue.models import BUNDLED, Pack, Statlist
from armybuilder.catalogue.statlists import value_of
from armybuilder.curation import copies, queue, sending
from armybuilder.curation.models import Receipt, Ruling, Suggestion
from armybuilder.curation.site_bundle import site_bundle
from armybuilder.formats import corrections
from armybuilder.formats.bundled import FIRST_SITE_REVISION, wording
from armybuilder.players.models import Player
from armybuilder.site.changes import Refused, apply_once
from rules import statlist as values
from rules.provenance import Provenance, Record, Trust
from rules.statlist import Source

Outcome = TypeVar("Outcome")
State = Suggestion.State


class Stale(Refused):
    def __init__(self) -> None:
        super().__init__(_("Nothing was changed, as this has changed meanwhile. Look at it again."))


def apply(idempotency_key: str, operation: Callable[[], Outcome]) -> Outcome | None:
    return apply_once(Pack(pk=BUNDLED), Receipt.objects, idempotency_key, operation, lambda _: {})


def _group_as_seen(suggestion: int, seen: str) -> queue.Group:
    if (group := queue.group_of(suggestion, site_bundle())) is None:
        raise Refused(_("This suggestion has already been answered, replaced or withdrawn."))
    if group.seen != seen:
        raise Stale
    return group


def accept(
    curator: Player,
    suggestion: int,
    *,
    seen: str,
    place: str,
    trust: str,
    reply: str,
    amended: values.Statlist | None = None,
) -> Ruling:
    """With all that agree. `place` is the id of the card that gives way, or empty for none."""
    group = _group_as_seen(suggestion, seen)
    card, old = amended or group.card, next((x for x in group.places if x.id == place), None)
    if place and not old:
        raise Stale
    if card.faction and card.faction.id not in group.site.factions:
        raise Refused(_("“%s” is not one of the site's factions. Amend the card.") % card.faction)
    if corrections.is_a_sample(card):
        raise Refused(_("These are a sample's invented figures, and not a real card's."))
    # It gets its own id, as another site may put another card in that sample's place.
    sample = old if old and corrections.is_another_unit(card, old) else None
    old = None if sample else old
    if not old and any(wording(x) == wording(card) for x in group.site.cards(card.edition)):
        raise Refused(_("The site already has this very card."))
    row = site_cards.revision_for(
        replace(
            card,
            id=old.id if old else _unused_id(card, group),
            aliases=corrections.aliases_after(old, card.name) if old else (),
            source=Source.UNVERIFIED,
            provenance=Provenance(
                trust=Trust(trust),
                records=(Record.PLAYERS,),
                probable_names=old.probable_names if old else (),
            ),
        )
    )
    ruling = _rule(curator, Ruling.Kind.ACCEPTED, row, after=row, trust=trust)
    if sample and (retired := site_cards.standing(sample.edition, sample.id)):
        _retire(curator, retired, successor=row)
    is_as_sent = wording(card) == wording(group.card)
    _answer(group.members, State.ACCEPTED if is_as_sent else State.AMENDED, reply, ruling)
    for each in group.members:
        copies.give_way(each.sender, each.copy, row)
        if is_as_sent and not each.origin:
            sending.confirm(each.sender, row, matches=True)
    return ruling


def _unused_id(card: values.Statlist, group: queue.Group) -> str:
    """A card that was reverted gets its own id back, and so its history."""
    taken = {
        slug
        for (edition, slug), known in group.site.revisions.items()
        if edition == card.edition
        and (group.site.current(edition, slug) or known[-1].kind is not card.kind)
    }
    return corrections.new_id(card, taken)


def decline(suggestion: int, *, seen: str, reply: str) -> Suggestion:
    group = _group_as_seen(suggestion, seen)
    _answer(group.members, State.DECLINED, reply)
    return group.first


def reopen(suggestion: int) -> None:
    """With those that were declined together with it."""
    declined = Suggestion.objects.filter(state=State.DECLINED)
    if first := declined.filter(pk=suggestion).first():
        together = declined.filter(agreement=first.agreement, decided_at=first.decided_at)
        if not _wait_again(together):
            raise Refused(
                _("Its sender has suggested that card again since, so it stays declined.")
            )


def _wait_again(suggestions: Iterable[Suggestion]) -> bool:
    """All but those whose senders have a later one waiting. False if that leaves none."""
    latest = [each for each in suggestions if not sending.same_card_waiting(each).exists()]
    _answer(latest, State.WAITING, "")
    return bool(latest)


def _answer(
    suggestions: Iterable[Suggestion], state: str, reply: str, ruling: Ruling | None = None
) -> None:
    at = None if state == State.WAITING else timezone.now()
    rows = Suggestion.objects.filter(pk__in=[each.pk for each in suggestions])
    rows.update(state=state, reply=reply, ruling=ruling, decided_at=at)


def _standing_as_seen(statlist: int, seen: str) -> Statlist:
    rows = Statlist.objects.filter(unit__pack=BUNDLED, current=True).select_related("unit")
    if (row := rows.filter(pk=statlist, digest=seen).first()) is None:
        raise Stale
    return row


def judge(curator: Player, statlist: int, *, seen: str, trust: str) -> Ruling:
    row = _standing_as_seen(statlist, seen)
    if row.source == Source.SAMPLE:
        raise Refused(_("A sample's figures are invented, so it has no level of trust."))
    if value_of(row).trust == trust:
        raise Refused(_("The card already has that level of trust."))
    return _rule(curator, Ruling.Kind.JUDGED, row, after=row, trust=trust)


def may_retire(row: Statlist) -> bool:
    """A sample, or a card that only this site has."""
    return row.source == Source.SAMPLE or not site_cards.last_released(row.edition, row.unit.slug)


def retire(curator: Player, statlist: int, *, seen: str) -> Ruling:
    row = _standing_as_seen(statlist, seen)
    if not may_retire(row):
        raise Refused(_("Only a sample, or a card that was added on this site, can be retired."))
    return _retire(curator, row)


def _retire(curator: Player, row: Statlist, successor: Statlist | None = None) -> Ruling:
    ruling = _rule(curator, Ruling.Kind.RETIRED, row, after=None)
    if successor:
        moving.redirect_armies(row, successor.unit_id)
    return ruling


def choose(curator: Player, *, seen: str, released: bool) -> Ruling:
    clash = next((each for each in queue.clashes(site_bundle()) if each.seen == seen), None)
    if clash is None:
        raise Stale
    if clash.ours and clash.is_namesake:
        both = (clash.ours, clash.released)
        return _retire(curator, *(both if released else reversed(both)))
    winner = clash.released if released else clash.ours
    return _rule(curator, Ruling.Kind.CHOSEN, clash.released, after=winner)


def _rule(
    curator: Player, kind: str, card: Statlist, *, after: Statlist | None, trust: str = ""
) -> Ruling:
    """`card` is any of its revisions."""
    key = card.edition, card.unit.slug
    ruling = Ruling.objects.create(
        kind=kind,
        unit=card.unit,
        edition=card.edition,
        before=site_cards.standing(*key),
        after=after,
        trust=trust,
        was_judged=after.judged if after else "",
        released=_release_answered(kind, card),
        curator=curator,
    )
    site_cards.let_stand(*key, after)
    if after and trust:
        site_cards.judge(after, trust)
    return ruling


def _release_answered(kind: str, card: Statlist) -> int:
    """Only a choice answers a release's question. Any other ruling leaves it open."""
    key = card.edition, card.unit.slug
    released, standing = site_cards.last_released(*key), site_cards.standing(*key)
    earlier = _in_force(card).last()
    if earlier and kind != Ruling.Kind.CHOSEN and standing != released:
        return earlier.released
    return released.revision if released else 0


def _in_force(card: Ruling | Statlist) -> QuerySet[Ruling]:
    return Ruling.objects.filter(unit=card.unit_id, edition=card.edition, reverted_at=None)


def may_revert(ruling: Ruling) -> bool:
    """Only a card's last, and not once a release's revision has come to stand in its place."""
    standing = site_cards.standing(ruling.edition, ruling.unit.slug)
    return _in_force(ruling).last() == ruling and standing == ruling.after


def revert(ruling_id: int, *, reply: str) -> Ruling:
    """With no reason to give their senders, its suggestions wait again."""
    ruling = Ruling.objects.filter(pk=ruling_id).select_related("unit").first()
    if ruling is None or not may_revert(ruling):
        raise Stale
    ruling.reverted_at = timezone.now()
    ruling.save(update_fields=["reverted_at"])
    key = ruling.edition, ruling.unit.slug
    # With nothing of the site's left, a revision that was released meanwhile stands.
    site_cards.let_stand(
        *key, ruling.before if _in_force(ruling) else site_cards.last_released(*key)
    )
    if ruling.after and ruling.trust:
        # Armies may keep a revision that the site no longer vouches for.
        unvouched = Trust.SINGLE if ruling.after.revision >= FIRST_SITE_REVISION else ""
        site_cards.judge(ruling.after, ruling.was_judged or unvouched)
    if site_cards.standing(*key) is None:
        _bring_back_forerunners(ruling)
    suggestions = list(ruling.suggestions.select_related("copy"))
    for each in suggestions:
        copies.bring_back(each.copy, ruling.unit)
    _answer(suggestions, State.REVERTED, reply, ruling)
    if not reply:
        _wait_again(suggestions)
    return ruling


def _bring_back_forerunners(ruling: Ruling) -> None:
    """The site's cards that were retired in favour of one that is now gone."""
    retired = Ruling.objects.filter(
        kind=Ruling.Kind.RETIRED, edition=ruling.edition, reverted_at=None
    )
    for each in retired.filter(before__moved_to=ruling.unit_id):
        if may_revert(each):
            revert(each.pk, reply="")

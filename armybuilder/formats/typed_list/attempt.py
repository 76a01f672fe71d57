"""A list as one edition reads it, and the choice of the edition that reads it best."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext as _

from armybuilder.formats.bundled import bundle
from armybuilder.formats.results import LEFT_OUT, Answer, PriceOption, Reading
from armybuilder.formats.typed_list import prices
from armybuilder.formats.typed_list.choosing import Chooser, Numbers, fieldable, numbers_of
from armybuilder.formats.typed_list.draft import Draft, Mention
from armybuilder.formats.typed_list.matching import Meaning
from rules.army import Entry, may_field
from rules.edition import Edition
from rules.editions import DEFAULT_EDITION, EDITIONS
from rules.price_only import price_only_card
from rules.pricing import price_of
from rules.statlist import Faction, Kind, Statlist


@dataclass
class Line:
    mention: Mention
    meanings: list[Meaning]

    @property
    def certain(self) -> Meaning | None:
        return self.meanings[0] if len(self.meanings) == 1 and not self.mention.doubtful else None


class Attempt:
    def __init__(
        self,
        edition: Edition,
        draft: Draft,
        own_cards: Sequence[Statlist],
        known: Sequence[Faction],
    ) -> None:
        self.edition, self.draft = edition, deepcopy(draft)
        chooser = Chooser(edition, own_cards, self.draft)
        self.everything = {meaning.candidate.key: meaning for meaning in chooser.everything}
        self.lines = [Line(m, chooser.meanings(m, draft.faction)) for m in self.draft.mentions]
        sure = [x.certain.card for x in self.lines if x.certain and x.certain.card]
        # Units of one power settle whose “КП” is meant; hired ones serve anybody.
        if not draft.faction and any(card.faction and not card.faction.for_hire for card in sure):
            side = implied_faction(sure, known)
            for line in self.lines:
                if line.mention.abbreviated:
                    line.meanings = fieldable(line.meanings, side)

    @property
    def is_certain(self) -> bool:
        return all(line.certain for line in self.lines)

    @property
    def evidence(self) -> int:
        """A point for each name, cost and remark that this edition explains."""
        draft, sure = self.draft, [(x.mention, x.certain) for x in self.lines if x.certain]
        total = sum(
            self._prices(meaning)[-1] * self._numbers(m, meaning).count for m, meaning in sure
        )
        sides = {card.faction for card in bundle().cards(self.edition.key)}
        return (
            sum(bool(line.meanings) for line in self.lines)
            + sum(self._agrees(mention, meaning) for mention, meaning in sure)
            + (total == draft.total)
            + bool(draft.vehicle_discount and self.edition.offers_discount)
            + (draft.faction is not None and draft.faction in sides)
            + sum(len(line.mention.asides) for line in self.lines if line.meanings)
            - len(draft.notes)
        )

    def _numbers(self, mention: Mention, meaning: Meaning | None) -> Numbers:
        return numbers_of(mention, meaning, self.edition)

    def _prices(self, meaning: Meaning) -> list[Decimal]:
        """Of one: as printed, and after the discount."""
        entry = Entry(id="", statlist=meaning.card, plates=0 if meaning.card else 1)
        discounts = (0, self.draft.vehicle_discount or 0)
        return [price_of(self.edition, entry, percent).value for percent in discounts]

    def _agrees(self, mention: Mention, meaning: Meaning) -> bool:
        numbers = self._numbers(mention, meaning)
        ours = {price * n for price in self._prices(meaning) for n in (1, numbers.count)}
        return not ours.isdisjoint(numbers.costs)

    def settle(
        self, answers: Mapping[int, Answer]
    ) -> list[tuple[Mention, Meaning | None, Reading]]:
        return [self._settle(line, answers.get(n, Answer())) for n, line in enumerate(self.lines)]

    def _settle(self, line: Line, answer: Answer) -> tuple[Mention, Meaning | None, Reading]:
        mention = line.mention
        meaning, by_price = self._chosen(line, answer), False
        if answer.unrecorded and not line.certain:
            meaning, by_price = Meaning(price_only_card(self.edition.key, *answer.unrecorded)), True
            mention.price = None
        elif answer.price is not None and meaning and meaning.card:
            mention.price = answer.price
        likeliest = meaning or next(iter(line.meanings), None)
        numbers = self._numbers(mention, likeliest)
        for unread in (*mention.unread, *numbers.unread) if likeliest else ():
            self.draft.leave_out(f"{mention.typed} → {unread}")
        is_counted = mention.count is not None or numbers.count != 1
        counts = (1, mention.margin) if mention.margin and not is_counted else ()
        if counts and answer.count is None:
            meaning = None
        agrees = meaning is not None and self._agrees(mention, meaning)
        stated = None if agrees else next(iter(numbers.costs), None)
        reading = Reading(
            typed=mention.typed,
            count=numbers.count if answer.count is None else answer.count,
            candidates=tuple(option.candidate for option in line.meanings),
            taken=meaning.candidate if meaning else None,
            name=mention.name.strip(" -–—:") or mention.typed,
            cost=self._prices(meaning)[0] if meaning and meaning.card else None,
            stated=stated,
            prices=self._price_options(mention, meaning, stated, numbers.count),
            counts=counts,
            hint="" if meaning else self._hint(line),
            by_price=by_price,
            certain=line.certain is not None,
        )
        return mention, meaning, reading

    def _hint(self, line: Line) -> str:
        if line.mention.is_probable:
            wording = _("Probably %s, though we judge by its price alone.")
            return wording % line.meanings[0].candidate.label
        # In any edition, as a list seldom says which it means.
        for edition in () if line.meanings else EDITIONS.values():
            if edition.unrecorded_like(line.mention.name):
                return _("Clubs field this %s card, but nobody has recorded it.") % edition.key
        return ""

    def _chosen(self, line: Line, answer: Answer) -> Meaning | None:
        if answer.key == LEFT_OUT:
            return None
        offered = {meaning.candidate.key: meaning for meaning in line.meanings}
        return offered.get(answer.key) or self.everything.get(answer.key) or line.certain

    def _price_options(
        self, mention: Mention, meaning: Meaning | None, stated: int | None, count: int
    ) -> tuple[PriceOption, ...]:
        if stated is None:
            return ()
        may_be_vehicle = not meaning or not meaning.card or meaning.card.kind is Kind.VEHICLE
        is_full_price = mention.place is not None  # as an export writes it
        discount = self.draft.vehicle_discount if may_be_vehicle and not is_full_price else 0
        return prices.options(stated, 1 if mention.priced_each else count, discount or 0)


def best(attempts: Sequence[Attempt]) -> Attempt:
    """The default edition, unless another explains all of the list, or clearly more of it."""
    usual = next(attempt for attempt in attempts if attempt.edition is DEFAULT_EDITION)
    rival = max([usual, *attempts], key=lambda attempt: attempt.evidence)
    alone = not any(line.meanings for line in usual.lines)
    return rival if alone or rival.is_certain or rival.evidence > usual.evidence + 1 else usual


def implied_faction(cards: Sequence[Statlist], factions: Sequence[Faction]) -> Faction:
    """The faction that may field the most of these units; of two, the one that owns more."""

    def claim(faction: Faction) -> tuple[int, int]:
        owned = sum(card.faction is not None and card.faction.id == faction.id for card in cards)
        return sum(may_field(faction, card) for card in cards), owned

    return max(factions, key=claim)

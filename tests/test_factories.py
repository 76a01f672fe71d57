"""The factories make rows that the site can show."""

from django.urls import reverse

from tests.factories import BattleFactory, CardFactory, PackFactory, RosterFactory
from tests.helpers import words


def card_url(card):
    return reverse("pack-card", args=[card.unit.pack_id, card.edition, card.unit.slug])


def test_a_pack_opens_with_its_cards(client, player):
    pack = PackFactory(owner=player, name="Workshop")
    cards = CardFactory.create_batch(2, pack=pack)
    page = client.get(pack.get_absolute_url())
    assert page.status_code == 200
    assert "Workshop" in words(page)
    for card in cards:
        assert card.name_en in words(page)


def test_a_card_opens_as_a_custom_card(client, player):
    card = CardFactory(pack__owner=player, name="Scrap Walker", like="robotech-1", edition="2002")
    page = client.get(card_url(card))
    assert page.status_code == 200
    assert "Scrap Walker" in words(page)
    assert "Custom card" in words(page)


def test_a_card_with_a_used_slug_is_the_next_revision(client, player):
    first = CardFactory(pack__owner=player)
    second = CardFactory(pack=first.unit.pack, slug=first.unit.slug, name="Mark Two")
    assert (second.revision, second.current) == (2, True)
    assert "Mark Two" in words(client.get(card_url(first)))


def test_a_battle_opens_with_one_side(client, player):
    page = client.get(BattleFactory(roster__owner=player).get_absolute_url())
    assert page.status_code == 200
    assert "Raptor" in words(page)


def test_a_battle_opens_for_both_sides(client, player, stranger):
    theirs = RosterFactory(owner=stranger.player, side="protectorate", units=["cyber-infantry"])
    battle = BattleFactory(roster__owner=player, opponent=theirs)
    assert [side.player for side in battle.sides.all()] == [player, stranger.player]
    for each in (client, stranger):
        assert each.get(battle.get_absolute_url()).status_code == 200

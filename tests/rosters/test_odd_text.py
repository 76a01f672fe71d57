import io

import pdfplumber

from tests.factories import RosterFactory


def test_symbols_print_and_nothing_is_reversed(client, player):
    roster = RosterFactory(owner=player, name="★ ✓ 🐺 \u202eNight watch", units=["tribunators"])
    response = client.get(f"{roster.get_absolute_url()}print.pdf")
    with pdfplumber.open(io.BytesIO(response.content)) as pdf:
        page = pdf.pages[0]
        fonts = {char["text"]: char["fontname"] for char in page.chars}
        assert "Night watch" in page.extract_text()
    assert all("Noto" in fonts[symbol] for symbol in "★✓🐺")
    assert "%E2%80%AE" not in response["Content-Disposition"]

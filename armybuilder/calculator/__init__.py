"""The price calculator, and how a card's price compares."""

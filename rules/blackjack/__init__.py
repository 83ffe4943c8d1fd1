"""Blackjack: three casino tables, a simple one, and the Taiwanese home game `banker`."""

"""Tarot as a person sees it."""

from tui.words import translators

_, ngettext, pgettext = translators("tarot")

"""The duel as a person sees it."""

from tui.text.language import translators

_, ngettext, pgettext = translators("duel")

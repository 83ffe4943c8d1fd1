"""Zha Jin Hua: three cards each, played blind at half price or seen at full."""

"""Tarot: a reading done by hand, from the shuffle to the last card turned over."""

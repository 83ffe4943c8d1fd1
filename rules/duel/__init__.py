"""The duel: eleven cards each, played face down, best of three rounds.

The rules follow the game at https://github.com/weizhliu/card.
"""

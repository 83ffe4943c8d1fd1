"""The rules of every game. Pure: no files, clock, global random, terminal or human language."""

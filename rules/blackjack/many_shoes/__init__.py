"""The chart and counting players, at thousands of tables side by side. See docs/blackjack-ramp.md.

The real rules take a round at a time, and record every fact. Here each step of a round is one NumPy operation
over all the shoes, which is some hundreds of times as fast. What a hand may do, what it does and what it wins
are looked up in tables that the real rules have filled, so only the order of play is written twice.
"""

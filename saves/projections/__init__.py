"""What is worked out from a save's events: its line in a list, statistics, replays and transcripts.

Each folds the stored events into states, and lets out only figures, views and redacted events. None changes
a save, and none needs its lock.
"""

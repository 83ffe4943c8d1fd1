from rules.names import LONGEST_NAME, as_seed, bad_name, is_unsafe, tidy

__all__ = ["LONGEST_NAME", "as_seed", "bad_name", "is_unsafe", "tidy"]

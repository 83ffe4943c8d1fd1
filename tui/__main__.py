"""Where `paizhuo` and `python -m tui` begin."""

import sys


def run() -> int:
    try:
        from tui.cli.main import main  # Here, so that Ctrl+C during the imports is quiet too.
    except KeyboardInterrupt:
        return 130
    return main()


if __name__ == "__main__":
    sys.exit(run())

"""Where `paizhuo` and `python -m tui` begin."""

import gc
import sys


def run() -> int:
    gc.disable()  # Starting makes many objects and no garbage. Looking for some took a tenth of the time.
    try:
        from tui.cli.main import main  # Here, so that Ctrl+C during the imports is quiet too.
    except KeyboardInterrupt:
        return 130
    return main()


if __name__ == "__main__":
    sys.exit(run())

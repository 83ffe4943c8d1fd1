"""`python -m tui` is `paizhuo`."""

import sys

from tui.cli.main import main

if __name__ == "__main__":
    sys.exit(main())

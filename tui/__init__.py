"""All that a person sees: the command line, plain mode, the app and its words."""

import os

# Under the Kitty key protocol, five or more Chinese characters from an input method arrive as garbage.
# Textual reads this when it is imported.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")

"""Whether a generator is writing for a small build, which trades cycles for flash."""

import os

SMALL = bool(os.environ.get("SB_SMALL"))

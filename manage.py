#!/usr/bin/env python
"""Django's commands, for development. An installed copy has `armybuilder manage`."""

import os
import sys

from armybuilder.cli import main

if __name__ == "__main__":
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("ARMYBUILDER_DEBUG", "1")
    sys.exit(main(["manage", *sys.argv[1:]]))

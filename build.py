"""Write the page to _site/."""

import sys
from pathlib import Path

from census.base.errors import CensusError
from census.publish.bundle import build

if __name__ == "__main__":
    try:
        build(Path(__file__).parent / "_site")
    except CensusError as error:
        sys.exit(str(error))

"""Fill in the page's template."""

import gzip
import json
from collections.abc import Mapping

from census.limits import MAX_BYTES


def page(assets: Mapping[str, bytes], urls: Mapping[str, str]) -> bytes:
    places = {name: {"url": urls[name], "size": len(data)} for name, data in assets.items()}
    config = json.dumps({"assets": places, "maxBytes": MAX_BYTES}).replace("<", "\\u003c")
    return gzip.decompress(assets["template"]).replace(b"{{config}}", config.encode())

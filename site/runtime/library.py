"""Run by Pyodide at build time: compile Python's library and our code, and keep only what is imported.

Compiling here saves most of the page's start-up time. Bytecode must come from the Python that will run it.
The build's folder is mounted at /build.
"""

import importlib
import importlib.util
import io
import lzma
import marshal
import pkgutil
import sys
import zipfile
from pathlib import Path

from compression import zstd

# Imported only in the middle of a function, where the trace below cannot see it.
LATE_IMPORTS = [
    "_pylong",
    "ast",
    "base64",
    "html",
    "importlib.readers",
    "importlib.resources._adapters",
    "lzma",
    "zipfile",
]
BROWSER_PACKAGES = ["chardet", "python_calamine", "census"]
WHOLE_PACKAGES = ("pyodide/", "_pyodide/")
CODECS_AT_START = {f"encodings/{name}.py" for name in ("__init__", "aliases", "ascii", "utf_8", "latin_1", "cp437")}


def imported_files(stdlib):
    """The files of the standard library that the page can reach."""
    sys.dont_write_bytecode = True
    sys.path += ["/build/app", "/build/readers"]
    for name in LATE_IMPORTS + BROWSER_PACKAGES:
        package = importlib.import_module(name)
        if name in BROWSER_PACKAGES:
            for module in pkgutil.walk_packages(getattr(package, "__path__", []), name + "."):
                if not module.name.endswith(("__main__", ".cli", "census.site", "census.data")):
                    importlib.import_module(module.name)
    paths = [getattr(module, "__file__", None) or "" for module in sys.modules.values()]
    return {path.removeprefix(stdlib + "/") for path in paths if path.startswith(stdlib)}


def archive(files):
    """An uncompressed zip, so that the whole compresses well and nothing is inflated at import."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as output:
        for name, data in sorted(files.items()):
            if name.endswith(".py"):
                # Pyodide edits its docstrings as it starts, and a dataclass with none is slow to write one.
                code = compile(
                    data, name, "exec", dont_inherit=True, optimize=0 if "pyodide/" in name or "census/" in name else 2
                )
                unchecked_header = importlib.util.MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)
                name, data = name + "c", unchecked_header + marshal.dumps(code)
            output.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()


def folder(path):
    return {str(file.relative_to(path)): file.read_bytes() for file in Path(path).rglob("*") if file.is_file()}


stdlib = next(path for path in sys.path if path.endswith(".zip"))
wanted = imported_files(stdlib)
with zipfile.ZipFile(stdlib) as whole:
    library = {name: whole.read(name) for name in whole.namelist()}
codecs = {name: data for name, data in library.items() if name.startswith("encodings/") and name not in CODECS_AT_START}
wanted = (wanted | CODECS_AT_START) - codecs.keys()
kept = {name: data for name, data in library.items() if name in wanted or name.startswith(WHOLE_PACKAGES)}
# Not every host compresses large files, and Zstandard saves a megabyte over gzip.
Path("/build/python_stdlib.zip").write_bytes(zstd.compress(archive(kept | folder("/build/app")), 19))
interpreter = Path("/build/pyodide.asm.wasm")
interpreter.write_bytes(zstd.compress(interpreter.read_bytes(), 19))
Path("/build/readers.zip.xz").write_bytes(lzma.compress(archive(folder("/build/readers") | codecs)))

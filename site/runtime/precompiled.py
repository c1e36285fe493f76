"""A dataclass compiles its methods, and a pattern itself, as its module loads. The build does that once instead.

Each result is kept under the very text that it was made from, so anything else is compiled as usual.
"""

import _sre
import dataclasses
import marshal
import re

_compile_pattern, _assemble_pattern = re._compiler.compile, _sre.compile


def record(known):
    """From now on, add what is compiled to `known`."""

    def execute(source, *namespaces):
        known[source] = marshal.dumps(code := compile(source, "<string>", "exec"))
        exec(code, *namespaces)

    def compile_pattern(pattern, flags=0):
        def assemble(text, all_flags, code, *groups):
            known[pattern, int(flags)] = marshal.dumps((text, int(all_flags), list(map(int, code)), *groups))
            return _assemble_pattern(text, all_flags, code, *groups)

        _sre.compile = assemble
        return _compile_pattern(pattern, flags)

    dataclasses.exec, re._compiler.compile = execute, compile_pattern


def replay(known):
    def execute(source, *namespaces):
        exec(marshal.loads(known[source]) if source in known else source, *namespaces)

    def compile_pattern(pattern, flags=0):
        parts = known.get((pattern, flags))
        return _assemble_pattern(*marshal.loads(parts)) if parts else _compile_pattern(pattern, flags)

    dataclasses.exec, re._compiler.compile = execute, compile_pattern

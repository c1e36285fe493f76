"""Writes the generated samples: `python data/shapes.py`. Each has points in a square, and a rule for their class."""

from collections.abc import Callable
from pathlib import Path
from random import Random

ROWS = 400
RULES: dict[str, Callable[[int, int], str | None]] = {  # of hundredths. None leaves a gap between the classes
    "xor": lambda x, y: None if min(abs(x), abs(y)) < 15 else "same" if x * y > 0 else "different",
    "circles": lambda x, y: "inner" if x * x + y * y < 280**2 else "outer" if 320**2 < x * x + y * y < 430**2 else None,
    "diagonal": lambda x, y: None if abs(y - x) < 15 else "above" if y > x else "below",
}


def table(name: str) -> str:
    random, lines = Random(1), ["x,y,class"]
    while len(lines) <= ROWS:
        x, y = (int(random.random() * 1001) - 500 for _ in "xy")
        if label := RULES[name](x, y):
            lines.append(f"{x / 100:.2f},{y / 100:.2f},{label}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for name in RULES:
        Path(__file__).with_name(f"{name}.csv").write_bytes(table(name).encode())

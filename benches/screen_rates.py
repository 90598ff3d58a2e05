"""Measures how often `screen` flags honest bots and dodgers, and prints the tables of docs/screening.md."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
SIZES = [4, 5, 6, 8, 12, 16]
GAMES = 1000
HONEST = ["random", "near", "apart", "corners"]
DODGERS = ["two-of-three", "four-of-five", "half"]


def play(size: int, games: int, first: str, second: str) -> bytes:
    return subprocess.check_output([RELEASE / "examples/bench-tools", "bots", str(size), str(games), first, second])


def screen(log: bytes, *options: str) -> list[dict[str, Any]]:
    command = [str(RELEASE / "mirror-audit"), "screen", "-q", "--format", "json", "--duplicates", "off", *options]
    rows: list[dict[str, Any]] = json.loads(subprocess.check_output(command, input=log, stderr=subprocess.DEVNULL))
    return rows


def table(heading: str, rows: dict[str, list[str]]) -> None:
    print(f"| {heading} | " + " | ".join(f"{size}×{size}" for size in SIZES) + " |")
    print("|---" * (len(SIZES) + 1) + "|")
    for name, cells in rows.items():
        print(f"| `{name}` | " + " | ".join(cells) + " |")
    print()


def flagged_share(size: int, style: str) -> str:
    sides = screen(play(size, GAMES, style if style in HONEST else "random", style), "--games")
    return f"{100 * sum(side['side'] == 'p2' for side in sides) / GAMES:.1f}%"


def evidence_in_a_pool(size: int, style: str) -> str:
    others = b"".join(play(size, 100, "random", other) for other in HONEST if other != style)
    own = play(size, 300, style, style) if style in HONEST else play(size, 10, "random", style)
    return f"{max((row['evidence'] for row in screen(others + own) if row['player'] == f'{style}-2'), default=0):.1f}"


def main() -> None:
    subprocess.run(["cargo", "build", "-q", "--release", "--bins", "--examples"], cwd=ROOT, check=True)
    for heading, measure in [("games flagged", flagged_share), ("player's evidence", evidence_in_a_pool)]:
        table(heading, {style: [measure(size, style) for size in SIZES] for style in HONEST + DODGERS})


if __name__ == "__main__":
    main()

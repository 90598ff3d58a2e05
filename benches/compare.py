#!/usr/bin/env python3
"""Times mirror-audit beside its peers, and prints the tables of docs/performance.md.

Whole processes run in turn, several rounds, and the median wall time counts. The Python peers are
installed into the work folder. GNU time and pgn-extract come from the system:
apt-get install time pgn-extract
"""

from __future__ import annotations

import argparse
import csv
import gzip
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
PRODUCT = TARGET / "release" / "mirror-audit"
TOOLS = TARGET / "release" / "examples" / "bench-tools"
PARTS = [
    "jelmata",
    "shapes",
    "chess",
    "go",
    "moves",
    "containers",
    "release",
    "spellings",
    "commands",
    "growth",
    "limits",
]
SPELLINGS = {
    "spaces": "JSON Lines with spaces",
    "extra": "other key names and order, extra fields",
    "objects": "moves as objects",
    "turns": 'moves as `{"turn":1,"x":0,"y":1}`',
    "clocks": 'moves as `{"move":"a1","ms":937}`',
    "names": "moves as names",
    "list": "one JSON list on one line",
    "csv": "CSV, moves as names",
    "pandas": "CSV, moves as quoted JSON",
    "docker": "in Docker's wrapper",
    "copies": "one copy in 200 games",
    "nested": "nested, read by `--field` paths",
    "keyed": "one object, keyed by id",
    "prefixed": "lines with a logger's prefix",
}
FIELDS = {"nested": ["--field=size=config.size", "--field=moves=log.moves"], "docker": ["--field=record=log"]}
# The declared types under which DuckDB reads a spelling, and how it counts the moves.
NAMES = "id: 'VARCHAR', size: 'INTEGER', p1: 'VARCHAR', p2: 'VARCHAR'"
DUCKDB = {
    "compact": (f"{NAMES}, moves: 'INTEGER[][]'", "moves"),
    "copies": (f"{NAMES}, moves: 'INTEGER[][]'", "moves"),
    "turns": (f"{NAMES}, moves: 'STRUCT(turn INTEGER, x INTEGER, y INTEGER)[]'", "moves"),
    "clocks": (f"{NAMES}, moves: 'STRUCT(move VARCHAR, ms INTEGER)[]'", "moves"),
    "nested": (
        "id: 'VARCHAR', config: 'STRUCT(size INTEGER)', players: 'STRUCT(name VARCHAR)[]', "
        "log: 'STRUCT(moves INTEGER[][])'",
        "log.moves",
    ),
    "csv": (f"{NAMES}, moves: 'VARCHAR'", "string_split(moves, ' ')"),
    "pandas": (f"{NAMES}, moves: 'INTEGER[][]'", "moves"),
    "docker": ("log: 'VARCHAR', stream: 'VARCHAR', time: 'VARCHAR'", "(log::JSON -> 'moves')::INTEGER[][]"),
}
OFF = "--duplicates=off"
PEERS = ["duckdb-cli", "sgfmill", "python-calamine", "xlsxwriter"]

Command = list[str | Path]


@dataclass
class Timing:
    rounds: list[float] = field(default_factory=list)
    megabytes: float = 0.0

    @property
    def seconds(self) -> float:
        return statistics.median(self.rounds)

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


@dataclass
class Bench:
    work: Path
    rounds: int
    scale: float
    pgn: list[Path]
    sgf: list[Path]
    release: Path | None

    def count(self, games: int) -> int:
        return max(1, round(games * self.scale))

    def race(self, commands: dict[str, Command], rounds: int | None = None) -> dict[str, Timing]:
        """Runs each command once a round, so that a change in the machine's load hits all alike."""
        timings = {name: Timing() for name in commands}
        memory = self.work / "memory.txt"
        for _ in range(rounds or self.rounds):
            for name, command in commands.items():
                warm(command[-1])
                start = time.perf_counter()
                run = subprocess.run(
                    ["time", "-q", "-f", "%M", "-o", memory, *command],
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    check=False,
                )
                timings[name].rounds.append(time.perf_counter() - start)
                # The product's exit code 1 means an invalid game, which real archives have.
                if run.returncode > int(command[0] in (PRODUCT, self.release)):
                    sys.exit(f"{name} failed: {run.stderr.decode(errors='replace')[-2000:]}")
                timings[name].megabytes = max(timings[name].megabytes, int(memory.read_text()) * 1024 / 1e6)
        return timings

    def generate(self, *what: str | int) -> Path:
        extension = {"chess": "pgn", "go": "sgf", "csv": "csv", "list": "json", "keyed": "json"}
        extension |= {"rows": "csv", "mixed-rows": "csv", "pandas": "csv"}
        suffix = extension.get(str(what[0]), extension.get(str(what[1]), "jsonl"))
        path = self.work / f"{'-'.join(map(str, what))}.{suffix}"
        with path.open("wb") as out:
            subprocess.run([str(TOOLS), *map(str, what)], stdout=out, check=True)
        return path

    def jelmata(self, spelling: str = "compact", size: int = 6) -> Path:
        return self.generate("jelmata", spelling, size, self.count(1_000_000 if size == 6 else 100_000))

    def games(self, kind: str, wanted: int) -> tuple[list[bytes], str]:
        """The text of each game, and what they are. Those that are repeated to size get other players each time."""
        given, start = (self.pgn, rb"(?m)^(?=\[Event )") if kind == "chess" else (self.sgf, rb"(?m)^(?=\(;)")
        files = given or [self.generate(kind, min(wanted, 5000))]
        games = [game for path in files for game in re.split(start, path.read_bytes()) if game.strip()]
        label = f"{wanted:,} {'real' if given else 'generated'} {'chess' if kind == 'chess' else 'Go'} games"
        tag = b'[White "' if kind == "chess" else b"PB["
        places = (divmod(place, len(games)) for place in range(wanted))
        return [games[place].replace(tag, b"%s%d " % (tag, time), 1) for time, place in places], label

    def one_file(self, name: str, games: list[bytes]) -> Path:
        with (self.work / name).open("wb") as out:
            out.writelines(games)
        return self.work / name

    def many_files(self, name: str, games: list[bytes]) -> Path:
        folder = self.work / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for place, game in enumerate(games):
            (folder / f"game-{place:06}.sgf").write_bytes(game)
        return folder

    def released(self, ours: Command) -> dict[str, Command]:
        """The same command for the earlier release, if one was given."""
        return {"the release": [self.release, *ours[1:]]} if self.release else {}

    def python_peers(self) -> Path:
        environment = self.work / "peers"
        if not list(environment.glob("lib/*/site-packages/xlsxwriter")):
            subprocess.run([sys.executable, "-m", "venv", environment], check=True)
            subprocess.run([environment / "bin" / "pip", "install", "-q", *PEERS], check=True)
        return environment

    def duckdb(self, query: str) -> Command:
        # The program itself, not the Python script that starts it.
        program = next(self.python_peers().glob("lib/*/site-packages/duckdb_cli/duckdb"))
        program.chmod(0o755)
        return [program, "-csv", "-noheader", "-c", f"SET threads = 2; {query}"]


def warm(path: str | Path) -> None:
    """Reads a command's input, as a virtual machine may drop it from the page cache within a minute."""
    if isinstance(path, Path):
        for file in path.iterdir() if path.is_dir() else [path]:
            with file.open("rb", buffering=0) as data:
                while data.read(1 << 20):
                    pass


def report(path: Path, *options: str) -> Command:
    fields = [option for spelling, options in FIELDS.items() if spelling in path.name for option in options]
    return [PRODUCT, "report", "--format", "csv", "-q", "-j", "2", *fields, *options, path]


def output(command: Command) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*heads: str) -> None:
    print()
    row(*heads)
    row(*["---"] * len(heads))


def beside(work: str, timings: dict[str, Timing]) -> None:
    ours = timings["product"]
    for peer, theirs in timings.items():
        if theirs is not ours:
            row(work, ours, peer, theirs, f"{theirs.seconds / ours.seconds:.2f}×")


def check_same(one: Path, other: Path) -> None:
    """Stops the benchmark unless two logs give the same rows, but for their places."""
    ours, theirs = ([line.split(",", 3)[3] for line in output(report(path)).splitlines()] for path in (one, other))
    if len(ours) < 2 or ours != theirs:
        sys.exit(f"{one} and {other} give different answers")


def check_answers(ours: Command, theirs: Command, games: int) -> None:
    """Stops the benchmark unless both give the same value in every column of the second but the place."""
    rows = 0
    both = zip(csv.DictReader(output(ours).splitlines()), csv.DictReader(output(theirs).splitlines()), strict=True)
    for rows, (one, other) in enumerate(both, 1):
        if any(one[column] != other[column] for column in other.keys() - {"file", "line"}):
            sys.exit(f"the answers differ in row {rows}: {one} and {other}")
    if rows != games:
        sys.exit(f"{rows} rows for {games} games")


def jelmata(bench: Bench) -> None:
    for size, games in [(6, bench.count(1_000_000)), (16, bench.count(100_000))]:
        path = bench.jelmata(size=size)
        baseline: Command = [TOOLS, "baseline", path]
        columns = "{id: 'VARCHAR', size: 'INTEGER', p1: 'VARCHAR', p2: 'VARCHAR', moves: 'INTEGER[][]'}"
        query = f"SELECT sum(len(moves)) FROM read_json('{path}', format = 'newline_delimited', columns = {columns})"
        counting = bench.duckdb(query)
        check_answers(report(path), baseline, games)
        if output(counting).strip() != str(games * size * size):
            sys.exit("DuckDB counts another number of moves")
        peers = {"plain baseline": baseline, "DuckDB": counting, "itself with `-j 1`": report(path, "-j1")}
        work = f"{games:,} games, {size}×{size} ({path.stat().st_size / 1e6:.0f} MB)"
        # Two cores that share hardware cannot do twice the work. This shows what they can do.
        twice: Command = ["sh", "-c", '"$@" & "$@"; wait', "sh", *report(path, "-j1")]
        timings = bench.race({"product": report(path), **peers, "twice": twice})
        both = timings.pop("twice")
        beside(work, timings)
        ceiling = 2 * timings["itself with `-j 1`"].seconds / both.seconds
        row(work, "", "two separate `-j 1` runs at once", both, f"{ceiling:.2f}×, the machine's own gain")


def shapes(bench: Bench) -> None:
    """The logs that servers write, with a record for each game."""
    games = bench.count(1_000_000)
    for spelling, (columns, lists) in DUCKDB.items():
        path = bench.jelmata(spelling)
        source = f"read_{'csv' if path.suffix == '.csv' else 'json'}('{path}', columns = {{{columns}}})"
        counting = bench.duckdb(f"SELECT sum(len({lists})) FROM {source}")
        records = games + (games // 200 if spelling == "copies" else 0)
        if output(counting).strip() != str(36 * records):
            sys.exit("DuckDB counts another number of moves")
        check_count(path, records)
        commands = {"product": report(path), "DuckDB": counting, "itself with `-j 1`": report(path, "-j1")}
        beside(SPELLINGS.get(spelling, "compact JSON Lines"), bench.race(commands | bench.released(report(path))))
        path.unlink()


def chess(bench: Bench) -> None:
    peer = shutil.which("pgn-extract", path=f"{os.environ['PATH']}:/usr/games")
    games, label = bench.games("chess", bench.count(100_000))
    path = bench.one_file("chess.pgn", games)
    check_count(path, len(games))
    if peer is None:
        return row(label, "not measured: install pgn-extract", *[""] * 3)
    timings = bench.race({"product": report(path, OFF), "`pgn-extract -r -s`": [peer, "-r", "-s", path]})
    return beside(f"{label}, `{OFF}`", timings)


def go(bench: Bench) -> None:
    games, label = bench.games("go", bench.count(50_000))
    for shape, path in [("one file", bench.one_file("go.sgf", games)), ("a file each", bench.many_files("go", games))]:
        check_count(path, len(games))
        peer: Command = [bench.python_peers() / "bin" / "python", ROOT / "benches" / "sgfmill_peer.py", path]
        timings = bench.race({"product": report(path), "sgfmill": peer}, 1)
        beside(f"{label}, {shape}", timings)


def moves(bench: Bench) -> None:
    games = bench.count(100_000)
    whole = bench.generate("jelmata", "compact", 6, games)
    columns = (
        "{id: 'VARCHAR', size: 'INTEGER', p1: 'VARCHAR', p2: 'VARCHAR', turn: 'INTEGER', x: 'INTEGER', y: 'INTEGER'}"
    )
    timed = columns.replace("turn: 'INTEGER'", "time: 'TIMESTAMP'")
    for spelling, shape, reader, order in [
        ("rows", "a CSV row per move, in order", "read_csv", "turn"),
        ("mixed-rows", "a CSV row per move, interleaved", "read_csv", "turn"),
        ("mixed-events", "a JSON line per move, interleaved", "read_json", "turn"),
        ("mixed-timed", "the same with timestamps and no turn numbers", "read_json", "time"),
    ]:
        path = bench.generate("jelmata", spelling, 6, games)
        check_same(path, whole)
        source = f"{reader}('{path}', columns = {timed if order == 'time' else columns})"
        lists = f"SELECT list([x, y] ORDER BY {order}) AS moves FROM {source} GROUP BY id"
        grouping = bench.duckdb(f"SELECT sum(len(moves)) FROM ({lists})")
        if output(grouping).strip() != str(36 * games):
            sys.exit("DuckDB counts another number of moves")
        commands = {"product": report(path), "DuckDB": grouping} | bench.released(report(path))
        beside(f"{games:,} games, {shape}", bench.race(commands))


def containers(bench: Bench) -> None:
    games, python = bench.count(100_000), bench.python_peers() / "bin" / "python"
    sheet, workbook = bench.generate("jelmata", "csv", 6, games), bench.work / "games.xlsx"
    subprocess.run([python, ROOT / "benches" / "workbook_peer.py", sheet, workbook], check=True)
    check_same(workbook, sheet)
    loading: Command = [python, ROOT / "benches" / "workbook_peer.py", workbook]
    beside(
        f"{games:,} games in an `.xlsx`",
        bench.race({"product": report(workbook), "python-calamine": loading} | bench.released(report(workbook))),
    )

    records, label = bench.games("go", bench.count(50_000))
    folder = bench.many_files("go", records)
    archive = Path(shutil.make_archive(str(bench.work / "go"), "zip", folder))
    check_count(archive, len(records))
    beside(f"{label} in a zip", bench.race({"product": report(archive), "itself on a folder": report(folder)}))


def release(bench: Bench) -> None:
    if bench.release is None:
        return
    chess_games, chess_label = bench.games("chess", bench.count(100_000))
    go_games, go_label = bench.games("go", bench.count(50_000))
    whole = bench.jelmata()
    for label, ours in [
        (f"{bench.count(1_000_000):,} games, `{OFF}`", report(whole, OFF)),
        ("the same, `screen`", [PRODUCT, "screen", *report(whole)[2:]]),
        (f"{chess_label}, `{OFF}`", report(bench.one_file("chess.pgn", chess_games), OFF)),
        (f"{go_label}, `{OFF}`", report(bench.one_file("go.sgf", go_games), OFF)),
    ]:
        beside(label, bench.race({"product": ours} | bench.released(ours)))


def check_count(path: Path, games: int) -> None:
    if json.loads(output([PRODUCT, "stats", *report(path, OFF, "--format=jsonl")[4:]]))["games"] != games:
        sys.exit(f"{path} should hold {games} games")


def spellings(bench: Bench) -> None:
    compact = bench.jelmata()
    paths = {"compact JSON Lines": compact} | {label: bench.jelmata(name) for name, label in SPELLINGS.items()}
    sizes = {label: path.stat().st_size for label, path in paths.items()} | {"gzip": compact.stat().st_size}
    paths["gzip"] = bench.work / "compact.jsonl.gz"
    with compact.open("rb") as plain, gzip.open(paths["gzip"], "wb", compresslevel=6) as packed:
        shutil.copyfileobj(plain, packed)
    for path in paths.values():
        check_same(path, compact)
    timings = bench.race({label: report(path) for label, path in paths.items()})
    rates = {label: sizes[label] / 1e6 / timing.seconds for label, timing in timings.items()}
    heading("the same 6×6 games as", "MB unpacked", "time, memory", "MB/s", "of compact")
    for label, rate in rates.items():
        row(
            label,
            f"{sizes[label] / 1e6:.0f}",
            timings[label],
            f"{rate:.0f}",
            f"{rate / rates['compact JSON Lines']:.2f}×",
        )


def commands(bench: Bench) -> None:
    path = bench.jelmata("dated")
    others = ["report", "check", "export", "screen", "stats", "stats --by player"]
    others += ["stats --by date:month,size --where turns>9"]
    entries: dict[str, Command] = {name: [PRODUCT, *name.split(), "-q", "-j", "2", path] for name in others}
    settings = bench.work / "rulings.toml"
    settings.write_text("".join(f'[[ruling]]\ngame = ["id=g{game:07}"]\nresult = "draw"\n' for game in range(1000)))
    entries["report --format csv`, 1,000 rulings by `id"] = report(path, f"--config={settings}")
    timings = bench.race({"csv": report(path), **entries})
    heading("command", "time, memory", "`report --format csv` in the same run", "speed")
    for name in entries:
        row(f"`{name}`", timings[name], timings["csv"], f"{timings['csv'].seconds / timings[name].seconds:.2f}×")
    slow = bench.race({"csv": report(path), "xlsx": [PRODUCT, "report", "--format=xlsx", "-q", "-j", "2", path]}, 1)
    row("`report --format xlsx`", slow["xlsx"], slow["csv"], f"{slow['csv'].seconds / slow['xlsx'].seconds:.2f}×")
    large = bench.generate("jelmata", "mixed-timed", 6, bench.count(280_000))
    (bench.work / "init.toml").unlink(missing_ok=True)
    init = bench.race({"init": [PRODUCT, "init", f"--config={bench.work / 'init.toml'}", large]}, 1)["init"]
    row(f"`init`, on {large.stat().st_size / 1e6:,.0f} MB with a line per move", init, "", "")


def growth(bench: Bench) -> None:
    """Each work gets a size, and gives its command."""

    def whole(games: int) -> Path:
        return bench.generate("jelmata", "compact", 6, games)

    def lines(name: str, count: int, line: Callable[[int], str]) -> Path:
        return bench.one_file(name, [line(place).encode() + b"\n" for place in range(count)])

    def standings(players: int) -> Command:
        game = '{{"id":{0},"size":5,"p1":"Sample {0} Oak","p2":"Oak, Sample {0}","moves":"a1 b2"}}'
        return [
            PRODUCT,
            "stats",
            "-q",
            "--by=player",
            "--format=csv",
            lines(f"{players}.jsonl", players // 2, game.format),
        ]

    def one_id(count: int, kind: str) -> Command:
        events = [f'{{"id":1,"type":"{kind}","size":5}}', '{"id":1,"type":"move","size":5,"move":"a1"}']
        order = events[::-1] if kind == "undo" else events

        def timed(place: int) -> str:
            return f'{{"time":{1_800_000_000 + place},{order[place % 2][1:]}'

        return report(lines(f"{kind}-{count}.jsonl", 2 * count, timed), OFF)

    works: list[tuple[str, int, Callable[[int], Command]]] = [
        ("6×6 games", 1_000_000, lambda games: report(whole(games))),
        (f"6×6 games, `{OFF}`", 1_000_000, lambda games: report(whole(games), OFF)),
        ("games, a CSV row per move", 100_000, lambda games: report(bench.generate("jelmata", "rows", 6, games))),
        ("undos under one id", 100_000, lambda count: one_id(count, "undo")),
        ("rematches under one id", 100_000, lambda count: one_id(count, "start")),
        ("players with similar names, in standings", 200_000, standings),
    ]
    heading("work", "as it is", "ten times the size")
    for label, size, command in works:
        once, tenfold = command(bench.count(size)), command(10 * bench.count(size))
        timings = bench.race({"once": once, "tenfold": tenfold}, 2)
        row(f"{bench.count(size):,} {label}", timings["once"], timings["tenfold"])
        Path(tenfold[-1]).unlink()


def limits(bench: Bench) -> None:
    good = b'{"size":5,"moves":[[0,0]]}\n'
    heading("input", "time, memory")
    for label, name, pieces in [
        ("a JSON line of 300 MB", "long.jsonl", [b'{"note":"', *[b"x" * 1_000_000] * 300, b'"}\n', good]),
        ("a CSV row of 300 MB", "long.csv", [b"size,moves\n5,", *[b"a1 " * 1_000_000] * 100, b"\n5,a1\n"]),
        ("200,000 nested brackets", "deep.jsonl", [good, b"[" * 200_000, b"\n"]),
    ]:
        path = bench.one_file(name, pieces)
        check_count(path, 2)
        timing = bench.race({label: report(path)})[label]
        row(label, timing)
        path.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the size of every batch")
    parser.add_argument("--pgn", nargs="+", type=Path, default=[], help="real chess games, repeated to size")
    parser.add_argument("--sgf", nargs="+", type=Path, default=[], help="real Go games, repeated to size")
    parser.add_argument("--release", type=Path, help="the binary of an earlier release, to time beside this one")
    parser.add_argument("--work", type=Path, default=TARGET / "bench", help="where the batches go (about 8 GB)")
    args = parser.parse_args()
    if shutil.which("time") is None:
        sys.exit("GNU time measures the memory; install it with: apt-get install time")
    for what in [["--example", "bench-tools"], []]:
        subprocess.run(["cargo", "build", "-q", "--release", *what], cwd=ROOT, check=True)
    os.environ["RAYON_NUM_THREADS"] = "2"
    args.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(args.work, args.rounds, args.scale, args.pgn, args.sgf, args.release)

    if set(PARTS[:7]) & set(args.only):
        heading("work", "mirror-audit", "beside", "its time, memory", "ratio")
    for part in [jelmata, shapes, chess, go, moves, containers, release, spellings, commands, growth, limits]:
        if part.__name__ in args.only:
            part(bench)


if __name__ == "__main__":
    main()

"""The benchmark's Go peer: parses a file or folder with sgfmill, and extracts each game's moves."""

import sys
from pathlib import Path

from sgfmill import sgf, sgf_grammar  # type: ignore[import-not-found, import-untyped, unused-ignore]


def main() -> None:
    path = Path(sys.argv[1])
    moves = 0
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        for tree in sgf_grammar.parse_sgf_collection(file.read_bytes()):
            game = sgf.Sgf_game.from_coarse_game_tree(tree)
            moves += sum(node.get_move()[0] is not None for node in game.main_sequence_iter())
    print(moves)


if __name__ == "__main__":
    main()

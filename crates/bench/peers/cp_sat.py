"""Checks grid puzzles with OR-Tools CP-SAT on one worker.

Usage: cp_sat.py KIND FILE, where FILE holds a JSON array of puzzles as text. For each it
prints the verdict and the seconds spent in the solver, without building the model.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise, product
from pathlib import Path

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar

Cell = tuple[int, int]


def plain(text: str) -> tuple[list[int], dict[Cell, str]]:
    """The numbers of the first line, and the cells."""
    header, *rows = (line.split() for line in text.strip().splitlines())
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    return [int(number) for number in header], cells


def nonogram(model: CpModel, text: str) -> list[IntVar]:
    """An automaton for each line."""
    rows, columns = (
        [[int(n) for n in line.split(",") if n != "0"] for line in section.split()]
        for section in text.split("\nrows\n")[1].split("\ncolumns\n")
    )
    filled = [[model.new_bool_var("") for _ in columns] for _ in rows]
    lines = [*filled, *(list(column) for column in zip(*filled, strict=True))]
    for line, blocks in zip(lines, rows + columns, strict=True):
        layout = [0] + [cell for length in blocks for cell in [1] * length + [0]]
        last = len(layout) - 1
        moves = [(state, layout[state + 1], state + 1) for state in range(last)]
        moves += [(state, 0, state) for state in range(last + 1) if layout[state] == 0]
        model.add_automaton(line, 0, sorted({max(last - 1, 0), last}), moves)
    return [cell for row in filled for cell in row]


def slitherlink(model: CpModel, text: str) -> list[IntVar]:
    """A circuit that keeps the inside on its right, so that a loop has one direction."""
    (height, width), cells = plain(text)
    inside = {cell: model.new_bool_var("") for cell in cells}
    outside = model.new_constant(0)
    dots = {
        dot: n for n, dot in enumerate(product(range(height + 1), range(width + 1)))
    }
    arcs = [(n, n, model.new_bool_var("")) for n in dots.values()]
    edges: dict[frozenset[Cell], IntVar] = {}
    for (r, c), dot in dots.items():
        for end, right, left in (
            ((r, c + 1), (r, c), (r - 1, c)),
            ((r + 1, c), (r, c - 1), (r, c)),
        ):
            if end not in dots:
                continue
            drawn, forth, back = (model.new_bool_var("") for _ in range(3))
            model.add(forth + back == drawn)
            model.add(
                forth - back == inside.get(right, outside) - inside.get(left, outside)
            )
            arcs += [(dot, dots[end], forth), (dots[end], dot, back)]
            edges[frozenset([(r, c), end])] = drawn
    model.add_circuit(arcs)
    model.add_bool_or(inside.values())
    for (r, c), clue in cells.items():
        if clue.isdigit():
            corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
            model.add(
                sum(edges[frozenset(side)] for side in pairwise(corners)) == int(clue)
            )
    return list(inside.values())


def kakuro(model: CpModel, text: str) -> list[IntVar]:
    """A sum and an all-different for each run."""
    _, cells = plain(text)
    digits = {
        cell: model.new_int_var(int(square) or 1, int(square) or 9, "")
        for cell, square in cells.items()
        if square.isdigit()
    }
    for (r, c), square in cells.items():
        if "," not in square:
            continue
        for total, (down, right) in zip(
            square.split(","), [(1, 0), (0, 1)], strict=True
        ):
            run: list[IntVar] = []
            while (
                cell := (r + down * (len(run) + 1), c + right * (len(run) + 1))
            ) in digits:
                run.append(digits[cell])
            model.add_all_different(run)
            if total:
                model.add(sum(run) == int(total))
    return list(digits.values())


def star_battle(model: CpModel, text: str) -> list[IntVar]:
    """A sum for each row, column and region, and at most one star in each 2 by 2 block."""
    (height, width, count), cells = plain(text)
    stars = {cell: model.new_bool_var("") for cell in cells}
    houses: dict[tuple[str, int | str], list[IntVar]] = defaultdict(list)
    for (r, c), label in cells.items():
        for house in (("row", r), ("column", c), ("region", label)):
            houses[house].append(stars[r, c])
    for (_, name), members in houses.items():
        model.add(sum(members) == (0 if name == "#" else count))
    for r, c in product(range(height - 1), range(width - 1)):
        model.add_at_most_one(stars[r + i, c + j] for i, j in product((0, 1), repeat=2))
    return list(stars.values())


MODELS: dict[str, Callable[[CpModel, str], list[IntVar]]] = {
    "nonogram": nonogram,
    "slitherlink": slitherlink,
    "kakuro": kakuro,
    "star-battle": star_battle,
}


def check(model: CpModel, answer: list[IntVar]) -> tuple[str, float]:
    """Solves, forbids that answer, and solves again."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    seconds = 0.0
    for verdict in ("none", "unique"):
        status = solver.solve(model)
        seconds += solver.wall_time
        if status == cp_model.INFEASIBLE:
            return verdict, seconds
        if status != cp_model.OPTIMAL:
            return "unknown", seconds
        model.add_forbidden_assignments(answer, [[solver.value(x) for x in answer]])
    return "multiple", seconds


def main() -> None:
    """Checks the puzzles that the arguments name."""
    _, kind, file = sys.argv
    for text in json.loads(Path(file).read_text(encoding="utf-8")):
        model = CpModel()
        print(*check(model, MODELS[kind](model, text)))


if __name__ == "__main__":
    main()

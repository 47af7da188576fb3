"""Calls one function of the student's.

Arguments: the file, the function, what its parameters get, and "line" or "boards" for the form of the replies.
"""

from __future__ import annotations

import ast
import inspect
import io
import os
import sys
import traceback
import typing
from collections.abc import Callable
from typing import Any

DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def load(path: str) -> dict[str, Any]:
    """Runs the file's definitions and plain assignments, and nothing that would start its own work."""
    with open(path, encoding="utf-8") as file:
        statements = ast.parse(file.read(), path).body
    own = {node.name for node in statements if isinstance(node, ast.FunctionDef)}
    sys.path.insert(0, os.path.dirname(path))
    names: dict[str, Any] = {"__name__": "submitted", "__file__": path}
    # `submission` is the grader's name for the top folder, as a package. LeetCode's files take `List` for granted.
    names["__package__"] = ".".join(["submission", *os.path.normpath(path).split(os.sep)[:-1]])
    names.update({name: vars(typing)[name] for name in ("List", "Set", "Dict", "Tuple", "Optional")})
    for statement in statements:
        calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
        starts_work = any(isinstance(callee, ast.Name) and callee.id in own for callee in calls)
        is_assignment = isinstance(statement, (ast.Assign, ast.AnnAssign))
        if isinstance(statement, DEFINITIONS) or (is_assignment and not starts_work):
            try:
                exec(compile(ast.Module([statement], []), path, "exec"), names)  # noqa: S102
            except (Exception, SystemExit):  # noqa: BLE001  # Such as `n = int(input())`, which the function can do without.
                traceback.print_exc()
    return names


def find(names: dict[str, Any], dotted: str, n: int) -> Callable[..., Any]:
    owner, _, method = dotted.partition(".")
    found: Callable[..., Any] = names[owner]
    if method:
        takes_n = len(inspect.signature(found).parameters) > 0
        found = getattr(found(n) if takes_n else found(), method)
    return found


def cells(board: Any) -> list[int]:
    if hasattr(board, "__len__"):
        return [cell for part in board for cell in cells(part)] if not isinstance(board, str) else [int(board)]
    return [int(board)]


def reply(names: dict[str, Any], dotted: str, order: list[str], call: list[int]) -> str:
    n = call[0]
    if len(call) == 1:
        result = find(names, dotted, n)(*(n for name in order if name))
        return str(result) if isinstance(result, (int, float)) else "null"
    rows, columns, values = call[1], call[2], call[3:]
    board: Any = [values[row * columns : (row + 1) * columns] for row in range(rows)] if rows else values
    for name in ("n", "N"):
        if isinstance(names.get(name, 0), int):
            names[name] = n
    result = find(names, dotted, n)(*({"board": board, "n": n, "unused": 0}[name] for name in order))
    if result is None:
        first, after = "none", board
    elif hasattr(result, "__len__"):
        first, after = ("void" if len(result) else "null"), result
    else:
        first, after = str(int(result)), board
    return " ".join([first, *map(str, cells(after))])


def draw(part: Any) -> str:
    if isinstance(part, str):
        return part + ("\n" if len(part) > 1 else " ")
    return "".join(map(draw, part)) + "\n" if hasattr(part, "__iter__") else f"{int(part)} "


def main() -> None:
    calls, replies = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = io.StringIO(), open(os.devnull, "w")  # noqa: SIM115  # Open until the end.
    names = load(sys.argv[1])
    if sys.argv[4] == "boards":
        n = int(calls.readline())
        boards = list(find(names, sys.argv[2], n)(n) or [])
        print(*map(draw, boards), f"{len(boards)} solutions", sep="", file=replies, flush=True)
        return
    for line in calls:
        try:
            answer = reply(names, sys.argv[2], sys.argv[3].split(","), [int(word) for word in line.split()])
        except SystemExit:
            print("error it ended the program without returning", file=replies, flush=True)
            sys.exit(1)
        except Exception as error:  # noqa: BLE001  # Whatever the function raises is its reply.
            traceback.print_exc()
            answer = f"error {error!r}"
        print(answer, file=replies, flush=True)


if __name__ == "__main__":
    main()

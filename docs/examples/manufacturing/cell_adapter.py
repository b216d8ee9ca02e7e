"""Connects the cell's controller to `tinct run`."""

import json
import sys
from typing import Any

from cell import Cell


def perform(cell: Cell, transition: str, label: Any) -> bool:
    if transition == "Start":
        return cell.start(*label)
    if transition == "Advance":
        return cell.advance(*label)
    return cell.finish(label)


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        refused = False
        if request["do"] == "reset":
            cell = Cell(request["parameters"]["Paths"], request["parameters"]["Repeating"])
        elif request["do"] == "perform":
            refused = not perform(cell, request["transition"], request["label"])
        observed = {"Holdings": cell.holdings(), "Done": cell.done}
        print(json.dumps({"refused": refused, "observed": observed}), flush=True)


if __name__ == "__main__":
    main()

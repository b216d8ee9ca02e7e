#!/usr/bin/env python3
"""Has Poly/ML confirm the table of values that the tests expect of the Standard ML Basis."""

import json
import subprocess
import sys
from pathlib import Path

TABLE = Path(__file__).resolve().parents[1] / "tests/cpn/tables/basis.tsv"


def condition(expression: str, expected: str) -> str:
    if expected.startswith("raises "):
        name = json.dumps(expected.removeprefix("raises "))
        return f"(({expression}); false) handle e => exnName e = {name}"
    return f"(({expression}) = ({expected})) handle _ => false"


def main() -> int:
    rows = [line.split("\t") for line in TABLE.read_text().splitlines() if "\t" in line]
    script = "".join(f'val _ = if {condition(*row)} then print "row {number} holds\\n" else ();\n'
                     for number, row in enumerate(rows))
    output = subprocess.run(["poly", "-q"], input=script, capture_output=True, text=True).stdout
    wrong = [row for number, row in enumerate(rows) if f"row {number} holds" not in output]
    for expression, expected in wrong:
        print(f"FAIL {expression}: Poly/ML does not give {expected}")
    print(f"Basis: {len(rows) - len(wrong)} rows confirmed, {len(wrong)} not")
    return 1 if wrong or not rows else 0


if __name__ == "__main__":
    sys.exit(main())

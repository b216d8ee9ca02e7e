"""Verifies the buffer's net, generates a suite, and runs that against the class."""

import sys
from pathlib import Path

import tinct
from buffer import Buffer


def main() -> None:
    net = tinct.load(Path(__file__).with_name("buffer.tinct"))
    verification = net.verify("AG (length (hd Contents) <= Capacity)")
    print(verification)
    result = net.generate("conditions").run(Buffer)
    print(result)
    sys.exit(0 if verification.holds and result.verdict == "passed" else 1)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Checks that the grammar for editors has the words that the readers of `.tinct` know, and no more.

It only compares words. tools/scripts/test-grammar tries the grammar with its real reader.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GRAMMAR = "tools/editor/tinct.tmLanguage.json"
READERS = ["cpn/net/language/*.[ch]pp", "cpn/formats/tinct_reader.cpp",
           "cpn/formats/agents/agent_reader.cpp", "cpn/formats/agents/task_reader.cpp",
           "cpn/ml/syntax/lexer.cpp", "cpn/ml/syntax/parse_colour_set.cpp"]
# The readers know these only for their error messages, or as the prefix of a name.
NOT_WORDS = {"weak", "strong", "fairness", "Place"}
# These are ordinary names of the library, which the grammar colours all the same.
LIBRARY_NAMES = {"div", "mod", "true", "false", "nil", "empty", "NONE", "SOME",
                 "P_HIGH", "P_NORMAL", "P_LOW"}


def words_of_readers() -> set[str]:
    text = "".join(file.read_text() for pattern in READERS for file in ROOT.glob(pattern))
    code = re.sub(r"^\s*//.*", "", text, flags=re.MULTILINE)
    return set(re.findall(r'"([A-Za-z]+)"', code)) - NOT_WORDS


def words_of_grammar() -> set[str]:
    """Those of the patterns that colour. An `end` pattern only repeats them."""
    words: set[str] = set()

    def note(rule: dict[str, object]) -> None:
        if not str(rule.get("name")).startswith(("constant.numeric", "constant.character")):
            pattern = str(rule.get("match") or rule.get("begin") or "")
            words.update(re.findall(r"[A-Za-z_]+", re.sub(r"\\.", " ", pattern)))

    json.loads((ROOT / GRAMMAR).read_text(), object_hook=note)
    return words


def grammar_faults() -> Iterator[str]:
    known, coloured = words_of_readers(), words_of_grammar()
    for word in sorted(known - coloured):
        yield f"{GRAMMAR} lacks the word '{word}'"
    for word in sorted(coloured - known - LIBRARY_NAMES):
        yield f"{GRAMMAR} has the word '{word}', which no reader knows"


if __name__ == "__main__":
    sys.exit("\n".join(grammar_faults()) or None)

"""Nets whose size and state space both grow in proportion to their transitions."""

HEAD = "colset Count = int;\nvar n : Count;\n"


def chain(transitions: int) -> str:
    """One run goes through all transitions, each with a place of its own, to a deadlock."""
    lines = ["place P0 : Count = 0;"]
    for number in range(transitions):
        lines += [f"place P{number + 1} : Count;",
                  f"transition T{number} [n >= 0] in P{number} : n out P{number + 1} : n + 1;"]
    return HEAD + "\n".join(lines) + "\n"


def fan(transitions: int) -> str:
    """Half of the transitions compete for one token, and each leads to one of the others."""
    lines = ["place Start : Count = 0;", "place End : Count;"]
    for number in range(transitions // 2):
        lines += [f"place P{number} : Count;",
                  f"transition Out{number} [n >= 0] in Start : n out P{number} : n + {number};",
                  f"transition Back{number} in P{number} : n out End : n mod 2;"]
    return HEAD + "\n".join(lines) + "\n"

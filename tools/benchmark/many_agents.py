"""Models of many agents with one planted cycle. Their state spaces cannot be built."""

import random

PLANTED = 5


def task_table(agents: int) -> str:
    """All take shared machines in rising order, which is safe, but for a ring of five."""
    chance = random.Random(1)
    ring = chance.sample(range(agents), PLANTED)
    rows = ["Agent,Path,Machines"]
    for agent in range(agents):
        for path in range(2):
            machines = [f"M{number}" for number in sorted(chance.sample(range(agents), 5))]
            if agent in ring and path == 1:
                seat = ring.index(agent)
                machines += [f"Ring{seat}", f"Ring{(seat + 1) % PLANTED}"]
            rows.append(f"A{agent},P{path}," + ",".join(machines))
    return "\n".join(rows) + "\n"


def statecharts(agents: int) -> str:
    """A pipeline in which five neighbours may also come to wait for each other."""
    first = agents // 2
    lines = []
    for agent in range(agents):
        lines += [f"@startuml A{agent}", "[*] --> Idle", f"Idle --> Busy : job{agent}",
                  "Idle --> Busy : after(5)", "Busy --> Checked", "Checked --> Idle : after(1)",
                  f"Checked --> Idle : / job{agent + 1}"]
        if first <= agent < first + PLANTED:
            seat = agent - first
            lines += ["Busy --> Asking", f"Asking --> Idle : go{seat} / go{(seat + 1) % PLANTED}"]
        lines.append("@enduml")
    return "\n".join(lines) + "\n"

"""A controller for the manufacturing cell. It knows nothing of Petri nets."""

# For each control-flow path, its agent and the machines that it needs in order.
PATHS = {
    "CFP1": (1, [3, 6, 8]),
    "CFP2": (1, [2, 4, 10]),
    "CFP3": (2, [1, 4, 7, 10]),
    "CFP4": (3, [11, 9, 7, 5]),
    "CFP5": (3, [2, 4, 3]),
    "CFP6": (4, [5, 4, 3]),
    "CFP7": (4, [11, 8]),
}


class Cell:
    """Each command tells whether it was carried out."""

    def __init__(self, paths: list[str], repeating: bool) -> None:
        self.paths = paths
        self.repeating = repeating
        # For each agent at work, the machine that it holds and those that it still needs.
        self.routes: dict[int, list[int]] = {}
        self.done: list[int] = []

    def holdings(self) -> list[tuple[int, int]]:
        return [(agent, route[0]) for agent, route in self.routes.items()]

    def is_free(self, machine: int) -> bool:
        return all(route[0] != machine for route in self.routes.values())

    def start(self, agent: int, path: str) -> bool:
        owner, route = PATHS[path]
        is_idle = agent not in self.routes and agent not in self.done
        if path not in self.paths or owner != agent or not is_idle or not self.is_free(route[0]):
            return False
        self.routes[agent] = list(route)
        return True

    def advance(self, agent: int, machine: int) -> bool:
        route = self.routes.get(agent, [])
        if route[1:2] != [machine] or not self.is_free(machine):
            return False
        del route[0]
        return True

    def finish(self, agent: int) -> bool:
        if len(self.routes.get(agent, [])) != 1:
            return False
        del self.routes[agent]
        if not self.repeating:
            self.done.append(agent)
        return True

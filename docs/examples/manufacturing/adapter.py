"""The skeleton that `tinct export --format pytest` writes, filled in for the cell."""

import net_types as net
from cell import Cell


class Adapter:
    def reset(self, parameters: net.Parameters) -> None:
        self.cell = Cell([path.value for path in parameters.paths], parameters.repeating)

    def observe(self) -> net.Observed:
        return net.Observed(holdings=self.cell.holdings(), done=self.cell.done)

    def start(self, label: tuple[int, net.Path]) -> bool:
        agent, path = label
        return self.cell.start(agent, path.value)

    def advance(self, label: tuple[int, int]) -> bool:
        return self.cell.advance(*label)

    def finish(self, label: int) -> bool:
        return self.cell.finish(label)

"""A queue of bounded size."""

import tinct


class Buffer:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.items: list[int] = []

    def put(self, item: int) -> bool:
        if len(self.items) == self.capacity:
            return False
        self.items.append(item)
        return True

    def get(self) -> int:
        if not self.items:
            raise tinct.Refused("the buffer is empty")
        return self.items.pop(0)

    def size(self) -> int:
        return len(self.items)

"""The lock of version2.tinct."""

import json
import sys

used: list[int] = []
for request in map(json.loads, sys.stdin):
    if request["do"] == "reset":
        used.clear()
    elif request["label"] > 2 or (request["label"] in used) == (request["transition"] == "Open"):
        print(json.dumps({"refused": True, "observed": {"Used": used}}), flush=True)
        continue
    elif request["transition"] == "Open":
        used.append(request["label"])
    else:
        used.remove(request["label"])
    print(json.dumps({"observed": {"Used": used}}), flush=True)

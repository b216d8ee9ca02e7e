"""Each value in the data must come back unchanged from the generated types."""

import net_types
from test_suite import DATA, from_json, to_json

cases = [(net_types.Parameters, DATA["parameters"][0])]
cases += [(net_types.Observed, observed) for observed in DATA["observations"]]
cases += [(net_types._METHODS[event["transition"]][1], event["label"]) for event in DATA["events"]]
for hint, value in cases:
    assert to_json(from_json(hint, value)) == value, value
assert from_json(net_types.Message, {"tag": "Gauge", "value": 1}) == net_types.Message_Gauge(1.0)

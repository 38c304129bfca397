"""The committed openapi.yaml."""

import yaml

from tests.support import ROOT

PATH = ROOT / "openapi.yaml"
DOCUMENT = yaml.load(PATH.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
OPERATION_IDS = [it["operationId"] for path in DOCUMENT["paths"].values() for it in path.values()]

# Replies may gain fields one day, but today's must all be described.
for _schema in DOCUMENT["components"]["schemas"].values():
    if "properties" in _schema:
        _schema["additionalProperties"] = False

# Schemathesis checks a stream only if it is in `content`, where generators must not see it.
_events = DOCUMENT["paths"]["/v1/matches/{id}/events"]["get"]["responses"]["200"]
_events["content"] |= _events["x-stream"]

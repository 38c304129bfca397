"""What openapi.yaml promises, as lines that an addition leaves as they are.

Whatever a request must satisfy is on one line, so that a new demand changes that line.
"""

import json
import re

PROSE = {"description", "summary", "title", "example", "tags"}
BY_NAME = {"properties", "responses", "content", "headers", "mapping"}
CHOICES = {"enum", "oneOf", "anyOf", "security"}


def api_facts(document):
    components = document["components"]
    operations = {
        f"{method.upper()} {path}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    requests = [[it.get("requestBody"), it.get("parameters")] for it in operations.values()]
    sent = _reached(requests, components["schemas"], set())
    for name, operation in operations.items():
        yield from _operation_facts(name, operation)
    for kind in ("schemas", "responses", "securitySchemes"):
        for name, node in components[kind].items():
            yield from _facts(name, node, name in sent)


def _reached(node, schemas, names):
    for name in re.findall(r"#/components/schemas/(\w+)", json.dumps(node)):
        if name not in names:
            names.add(name)
            _reached(schemas[name], schemas, names)
    return names


def _operation_facts(name, operation):
    rest = dict(operation)
    inputs = {f"{it['in']} {it['name']}": it for it in rest.pop("parameters", [])}
    if "requestBody" in rest:
        inputs["body"] = rest.pop("requestBody")
    yield f"{name} requires {sorted(key for key, it in inputs.items() if it.get('required'))}"
    for key, node in inputs.items():
        yield from _facts(f"{name} {key}", node, sent=True)
    # No alternative at all means the same as one that asks for nothing.
    yield from _facts(name, {**rest, "security": rest.get("security") or [{}]}, sent=False)


def _facts(where, node, sent):
    if not isinstance(node, dict):
        yield f"{where}: {node}"
        return
    own = {}
    for key, value in _without_prose(node).items():
        if key in BY_NAME:
            for name, child in value.items():
                yield from _facts(f"{where} {name}", child, sent)
        elif key == "examples":
            # There is one for each code of a problem.
            yield from (f"{where} has the code {code}" for code in value)
        elif key in CHOICES:
            own[key] = "..."
            yield from (f"{where} {key} has {_text(_without_prose(it))}" for it in value)
        elif key == "required" and isinstance(value, list) and not sent:
            yield from (f"{where} always has {name}" for name in value)
        elif isinstance(value, dict) and key != "default":
            own[key] = "..."
            yield from _facts(f"{where} {key}", value, sent)
        else:
            own[key] = value
    only_holds_others = _without_prose(node) and all(it == "..." for it in own.values())
    if sent or not only_holds_others:
        yield f"{where}: {_text(own)}"


def _without_prose(node):
    if isinstance(node, dict):
        return {key: value for key, value in node.items() if key not in PROSE}
    return node


def _text(value):
    return json.dumps(value, sort_keys=True).replace("#/components/", "").replace('"', "")

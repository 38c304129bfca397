"""Reads /metrics with Prometheus's parser."""

from prometheus_client.parser import text_string_to_metric_families


def samples(api):
    reply = api.get("/metrics")
    assert reply.status_code == 200, reply.text
    return [it for family in text_string_to_metric_families(reply.text) for it in family.samples]


def metric_value(api, name, **labels):
    """The sum of the samples of that name that have these labels."""
    return sum(
        sample.value
        for sample in samples(api)
        if sample.name == f"doubloon_{name}" and labels.items() <= sample.labels.items()
    )

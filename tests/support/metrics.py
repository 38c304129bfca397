"""Reads /metrics with Prometheus's parser."""

from prometheus_client.parser import text_string_to_metric_families


def metric_value(api, name, **labels):
    """The sum of the samples of that name that have these labels."""
    reply = api.get("/metrics")
    assert reply.status_code == 200, reply.text
    return sum(
        sample.value
        for family in text_string_to_metric_families(reply.text)
        for sample in family.samples
        if sample.name == f"doubloon_{name}" and labels.items() <= sample.labels.items()
    )

"""`doubloon openapi`."""

import click


@click.command()
def openapi() -> None:
    """Print the API's OpenAPI description."""
    # Imported late, so that `doubloon --help` does not load Flask.
    from doubloon.api.openapi import openapi_yaml

    click.echo(openapi_yaml(), nl=False)

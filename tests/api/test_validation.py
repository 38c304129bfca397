from doubloon.api.parsing import read_query
from doubloon.api.schemas import queries


def test_a_query_depends_on_neither_earlier_requests_nor_other_schemas(app):
    for _ in range(2):
        with app.test_request_context("/?text=1"):
            assert read_query(queries.TEXT) == {"text": True}
            assert read_query(queries.MOVE).pop("wait") == 0
        with app.test_request_context("/?text=0"):
            assert read_query(queries.TEXT) == {"text": False}

"""The API's marshmallow schemas. They validate requests, and describe the API in OpenAPI."""

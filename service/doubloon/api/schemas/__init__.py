"""The API's marshmallow schemas. They check requests, and describe everything in OpenAPI."""

import pytest
from werkzeug.routing import Rule


@pytest.fixture(scope="session", autouse=True)
def _compile_each_url_builder_once():
    """Each test makes an app, which is slow only for the code that werkzeug compiles."""
    compile_builder, compiled = Rule._compile_builder, {}

    def remembered(rule, append_unknown):
        key = rule.rule, rule.endpoint, append_unknown
        if key not in compiled:
            compiled[key] = compile_builder(rule, append_unknown)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", remembered)
        yield

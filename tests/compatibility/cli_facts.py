"""What the command line promises, as lines that an addition leaves as they are."""

import click
import platformdirs

# Its default is the number of cores.
BY_THE_MACHINE = "--jobs"


def cli_facts(command, name="doubloon"):
    arguments = [it for it in command.params if isinstance(it, click.Argument)]
    options = [it for it in command.params if isinstance(it, click.Option)]
    places = {f"argument {number}": it for number, it in enumerate(arguments, 1)}
    places |= {flag: it for it in options for flag in it.opts + it.secondary_opts}
    yield f"{name} requires {sorted(place for place, it in places.items() if it.required)}"
    for place, parameter in places.items():
        yield f"{name} {place}: {_traits(parameter)}"
        for choice in getattr(parameter.type, "choices", ()):
            yield f"{name} {place} takes {choice}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            yield from cli_facts(command.get_command(context, word), f"{name} {word}")


def _traits(parameter):
    facts = parameter.to_info_dict()
    traits = {key: facts.get(key) for key in ("nargs", "multiple", "is_flag", "envvar", "default")}
    traits |= {key: facts["type"].get(key) for key in ("min", "max", "case_sensitive")}
    if BY_THE_MACHINE in parameter.opts:
        del traits["default"]
    told = [f"{key}={value}" for key, value in traits.items() if _is_set(value)]
    text = " ".join([facts["type"]["param_type"], *told])
    return text.replace(str(platformdirs.user_data_path()), "USER_DATA")


def _is_set(value):
    return value is not None and value is not False

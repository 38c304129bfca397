"""What the command line promises, one fact a line. A compatible addition changes no line."""

import click
import platformdirs

# This option's default is the number of cores.
MACHINE_DEPENDENT = "--jobs"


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
    if MACHINE_DEPENDENT in parameter.opts:
        del traits["default"]
    pairs = [f"{key}={value}" for key, value in traits.items() if _is_set(value)]
    text = " ".join([facts["type"]["param_type"], *pairs])
    return text.replace(str(platformdirs.user_data_path()), "USER_DATA")


def _is_set(value):
    return value is not None and value is not False

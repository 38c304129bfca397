"""Each game as a PettingZoo AEC environment. docs/training.md is the manual."""

try:
    from doubloon.training.pettingzoo.environment import env
    from doubloon.training.pettingzoo.translation import observe, to_action, to_move
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"The environments need Doubloon's pettingzoo extra, and {error.name} is missing. "
        'In a clone of Doubloon, run: pip install ".[pettingzoo]"',
        name=error.name,
    ) from None

__all__ = ["env", "observe", "to_action", "to_move"]

"""The game that docs/adding-a-game.md shows, made from that page's own code."""

from tests.support.manual import code_blocks

RULES, PLAYER = code_blocks("docs/adding-a-game.md", "python")

_module = {"__name__": __name__}
exec(compile(RULES, "docs/adding-a-game.md", "exec"), _module)
BEACHCOMBER = _module["Beachcomber"]()

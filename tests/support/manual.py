"""The manual's examples, for tests that run them."""

import re

from tests.support import ROOT


def code_blocks(page, language, under=""):
    """The blocks of a page, or of its section with the heading `under`."""
    text = (ROOT / page).read_text(encoding="utf-8")
    if under:
        text = text.split(f"\n## {under}\n")[1].split("\n## ")[0]
    blocks = re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert blocks
    return blocks

"""The manual names only what exists."""

import re

from doubloon.cli import main
from tests.compatibility.cli_facts import cli_facts
from tests.support import ROOT

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md"), ROOT / "docker/README.md"]


def find_in_pages(pattern):
    matches = [
        (page, match)
        for page in PAGES
        for match in re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    assert matches
    return matches


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links():
    for page, (path, anchor) in find_in_pages(r"\]\((?!https:)([^)#]*)#?([^)]*)\)"):
        yield page, (page.parent / path).resolve() if path else page, anchor


def test_its_links_lead_to_a_file_and_a_heading():
    broken = [
        (page.name, target.name, anchor)
        for page, target, anchor in links()
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme = ROOT / "README.md"
    assert set(PAGES) - {target for page, target, _ in links() if page == readme} == {readme}


def test_its_make_targets_are_in_the_help():
    targets = re.findall(r"^([a-z-]+):.*## ", (ROOT / "Makefile").read_text(), re.MULTILINE)
    named = find_in_pages(r"(?:^|`)make((?: [a-z-]+\b)+)")
    assert {word for _, words in named for word in words.split()} - set(targets) == set()


def test_its_commands_have_the_options_that_it_gives_them():
    facts = "\n".join(cli_facts(main))
    commands = find_in_pages(r"(?:^|`|bin/|\$ )doubloon ([a-z][a-z-]+)([^`|\n]*)")
    unknown = [
        (page.name, command, flag)
        for page, (command, rest) in commands
        for flag in ["requires", *re.findall(r" (--(?!help)[a-z-]+)", rest)]
        if not re.search(rf"^doubloon {command}( \w+)? {flag}[: ]", facts, re.MULTILINE)
    ]
    assert unknown == []

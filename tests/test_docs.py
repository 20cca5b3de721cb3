"""The manual's links lead somewhere, and its pictures are of today's game."""

import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from patience_tools.screenshots import FOLDER, screenshots

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("hardware/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)(.*?)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_screenshots_are_up_to_date():
    taken = dict(screenshots())
    assert set(taken) == {path.stem for path in FOLDER.glob("*.png")}
    for name, picture in taken.items():
        with Image.open(FOLDER / f"{name}.png") as kept:
            assert ImageChops.difference(kept, picture).getbbox() is None, name

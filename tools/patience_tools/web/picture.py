"""Takes the README's picture of the page: `python -m` this, with the `browser` extra."""

import io

from PIL import Image

from patience_tools.bench import scripts
from patience_tools.screenshots import FOLDER
from patience_tools.web.driving import deal, in_chromium, press, settle

if __name__ == "__main__":
    picture = Image.new("RGBA", (1110, 620))
    with in_chromium(is_mobile=True, has_touch=True) as (tab, file):
        tab.goto(file.as_uri())
        for game, width, height, corner in (
            ("calculation", 340, 620, (0, 0)),
            ("klondike", 740, 340, (370, 140)),
        ):
            tab.set_viewport_size({"width": width, "height": height})
            for move in deal(tab, scripts.recorded(game)[0])[:26]:
                press(tab, *move)
            settle(tab)
            picture.paste(Image.open(io.BytesIO(tab.screenshot())), corner)
    picture.save(FOLDER / "web" / "phone.png", optimize=True)

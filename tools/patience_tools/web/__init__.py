"""The game as one web page: page/ runs in the browser, and inside/ on its MicroPython."""

"""Pages that open over a table. Each module has a `Page`, and is loaded while it is open."""

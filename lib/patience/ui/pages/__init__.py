"""Pages that open over a table, and what only they need. Each is loaded while it is open."""

"""The menus and other pages that scenes open."""

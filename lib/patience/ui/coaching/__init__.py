"""The coach at the table. It is loaded when asked for, and freed when the menu opens."""

"""The save: its format, and the two media that hold it. docs/saving.md describes both."""

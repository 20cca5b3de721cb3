"""The pages. Each is loaded as it opens, and all are freed on the way back to the table."""

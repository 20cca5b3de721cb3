"""The shell, and the parts that scenes are made of."""

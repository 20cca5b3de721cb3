"""The screens: a table, the pages over it, and the stack that holds them."""

"""For each game, its `Controls` and the view that draws its table."""

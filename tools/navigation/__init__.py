"""Walking a route: through obstacles and puzzles, with field moves, and with a rest on the way."""

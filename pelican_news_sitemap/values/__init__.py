"""Small pure functions, and Google's limits, each stated once."""

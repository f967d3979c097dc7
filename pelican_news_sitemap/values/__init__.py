"""Small functions that open no file, and Google's limits, each stated once."""

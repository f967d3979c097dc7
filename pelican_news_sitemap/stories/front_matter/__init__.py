"""Front matter as it was typed, and what Pelican did not read of it."""

"""What a page tells a search engine, read and written."""

"""Checks any news sitemap or index, whoever wrote it."""

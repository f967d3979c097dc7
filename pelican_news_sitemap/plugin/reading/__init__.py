"""Pelican's sites, articles and files as plain records."""

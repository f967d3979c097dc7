"""Having Pelican read a site, and write it into a scratch folder."""

"""The one HTTP client, with its limits. A build never imports it."""

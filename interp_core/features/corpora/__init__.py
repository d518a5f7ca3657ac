"""The starter corpus and users' own."""

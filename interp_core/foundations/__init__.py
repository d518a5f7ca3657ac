"""Errors, small records, paths and safe storage: what every other layer stands on."""

"""Readers of the public data that is fitted and measured on."""

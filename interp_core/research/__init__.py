"""Data sets, fitting and evaluation. Nothing that a user does on a page imports it."""

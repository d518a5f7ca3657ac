"""Annotate typed text and whole files, and export the labels."""

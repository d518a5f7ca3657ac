"""Rank words by how their use differs between corpora, periods or genres."""

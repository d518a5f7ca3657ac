"""Label a whole corpus, keep the labels, and find which of them set its parts apart."""

"""What the product does: word maps, annotation, corpora, fitting and evaluation."""

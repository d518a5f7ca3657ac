"""A word's uses as a map: a picture for each layer, and the senses."""

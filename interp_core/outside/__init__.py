"""One module for each thing outside the program: models, data sets, files and the network."""

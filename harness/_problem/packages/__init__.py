"""Other tools' layouts of a problem, read as specs. Nothing is ever written into them."""

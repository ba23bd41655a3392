"""What is searched: terrain, levels, movement rules, generators and the 8-puzzle, as immutable values."""

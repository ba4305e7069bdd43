"""The trials that limits.py runs: a module for each part of the program."""

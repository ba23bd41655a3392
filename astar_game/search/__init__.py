"""Searches over numbered nodes, and their traces. No grid, no pygame, no files, no clock."""

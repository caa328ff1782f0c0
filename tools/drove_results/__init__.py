"""Reads, draws and compares the JSON results of drove-bench."""

"""Builds the policies of VersatIL runs, and reads their training data."""

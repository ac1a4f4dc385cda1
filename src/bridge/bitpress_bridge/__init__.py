"""The few jobs that only Python can do for Bitpress."""

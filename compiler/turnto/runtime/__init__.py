"""The reference interpreter. It knows the bundle and nothing else."""

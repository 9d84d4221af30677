"""Launches the builds of an exported experiment on PyTorch tensors, as `experiment.json` says."""

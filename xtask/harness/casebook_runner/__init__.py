"""Checks and times Python callables for `casebook`, in the user's own interpreter.

The Rust side (evidence/run/python/) decides what runs when, and judges the times. Only `device` and
`driver` know of CUDA. `server`, `channel`, `failures` and `loading` need no PyTorch.
"""

"""A lower bound on Tumbleweed's games that a few stored games certify: `checker.py` says how."""

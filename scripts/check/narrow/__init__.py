"""The parts of scripts/narrow."""

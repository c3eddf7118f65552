"""Android's random input generator."""

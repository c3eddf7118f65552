"""Fetches pretrained models, builds them as ONNX and keeps them in the user's cache."""

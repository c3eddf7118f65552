"""Download, build and cache the pretrained models."""

"""The main classifier: a CLIP-family image encoder under a small trained head."""

"""Blocks, and how they are drawn as HTML, SVG or text. It knows nothing of models."""

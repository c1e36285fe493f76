"""Choose a model's settings by cross-validation. It is given training rows only, so it cannot learn from others."""

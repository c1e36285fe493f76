"""Trained models at work: reading new data as training was read, answering, and the saved file."""

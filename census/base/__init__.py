"""What every layer may use. It knows nothing of tables or models."""

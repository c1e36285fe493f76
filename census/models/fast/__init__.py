"""The byte tricks that make the models quick. Each is tested against the plain formula that it stands in for."""

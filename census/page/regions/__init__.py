"""The parts of the screen. Each is a function from the state to HTML, and changes nothing."""

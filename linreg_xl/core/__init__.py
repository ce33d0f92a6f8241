"""Arrays in, frozen results out: least squares, inference, diagnostics and simulation."""

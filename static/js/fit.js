// The shared screen cannot scroll, so what it shows is made to fit.

// What concerns this phone's owner, on whatever page it is.

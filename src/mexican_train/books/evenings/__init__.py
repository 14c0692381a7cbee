"""An evening of several games at several tables."""

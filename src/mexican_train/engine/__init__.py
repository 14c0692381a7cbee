"""The referee: pure functions over frozen values. Its public names are those of `mexican_train`."""

"""The host for one device. It runs under Pyodide, in the worker of `client/js/site`."""

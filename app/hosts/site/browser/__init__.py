"""The Python that runs under Pyodide only."""

"""These modules run only under Pyodide: in the visitor's web worker, or in the build's trial."""

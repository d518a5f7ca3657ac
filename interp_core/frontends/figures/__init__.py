"""Plain functions that return Plotly figures, for the app and for notebooks."""

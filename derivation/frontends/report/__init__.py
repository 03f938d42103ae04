"""Views of a `results.Report`, one module to a format: `text`, `json`, `github` and `html`.

Each has a `render(report, ...) -> str`. None decides anything, and each escapes the author's text for its medium.
"""

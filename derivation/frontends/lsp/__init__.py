"""The language server. It needs pygls, which the `lsp` extra installs. See docs/editors.md."""

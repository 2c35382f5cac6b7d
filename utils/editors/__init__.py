"""The clients of the language server: a small one in Python, Neovim and VS Code."""

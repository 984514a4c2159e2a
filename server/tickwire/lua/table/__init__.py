"""The binding table: every name that Lua has. Each file here lists its classes in `TABLE`.

The reference in docs/ and the editor definitions are generated from it, by `reference.py`.
"""

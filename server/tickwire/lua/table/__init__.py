"""The binding table: every name that Lua has. Each file here lists its classes in `TABLE`.

`editor.py` turns it into an editor's definitions. After a change here, run
scripts/generate_lua_docs.py, which turns it into the reference in docs/.
"""

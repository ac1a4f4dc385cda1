"""Edits the entries of .pt2 files and other zip archives."""

import json
import re
import zipfile


def rewrite(source, target, edit, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", compression) as new:
        for name in old.namelist():
            content = edit(name, old.read(name))
            if content is not None:
                new.writestr(name, content)
    return target


def replacing(ending, old, new):
    def edit(name, content):
        if not name.endswith(ending):
            return content
        edited, count = re.subn(old.encode(), new.encode(), content)
        assert count > 0
        return edited

    return edit


def changing(ending, change):
    """`change` alters an entry's JSON in place."""

    def edit(name, content):
        if not name.endswith(ending):
            return content
        change(document := json.loads(content))
        return json.dumps(document)

    return edit


def changing_graph(change):
    return changing("model.json", lambda program: change(program["graph_module"]["graph"]))

"""The program's files form no circle, not even for the sake of type annotations."""

import graphlib

import grimp


def test_no_file_is_in_an_import_circle():
    graph = grimp.build_graph("game", "models_procedural", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(imports) > 500

"""The engine's files form no circle, not even for the sake of type annotations."""

import grimp


def test_no_engine_file_is_in_an_import_circle():
    graph = grimp.build_graph("game", cache_dir=None)
    engine = graph.find_descendants("game.engine")
    circles = [
        graph.find_shortest_chain(imported, module)
        for module in engine
        for imported in graph.find_modules_directly_imported_by(module)
    ]
    assert len(engine) > 50
    assert [circle for circle in circles if circle] == []

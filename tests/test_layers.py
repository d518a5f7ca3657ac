"""No two modules import each other, even inside a function or only for types."""

import grimp


def test_no_two_modules_import_each_other():
    graph = grimp.build_graph("interp_core", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert not [(a, b) for a, others in imports.items() for b in others if a in imports[b]]

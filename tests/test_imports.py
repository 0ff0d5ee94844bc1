"""The layers are in `pyproject.toml`. This holds the modules within a layer free of cycles."""

import grimp
import networkx


def test_no_module_imports_itself_through_others():
    """Imports inside a function or under TYPE_CHECKING count too."""
    package = grimp.build_graph("turnto", cache_dir=None)
    imports = networkx.DiGraph(
        {module: package.find_modules_directly_imported_by(module) for module in package.modules}
    )
    assert imports.has_edge("turnto.syntax.story", "turnto.syntax.ast")
    assert [each for each in networkx.strongly_connected_components(imports) if len(each) > 1] == []

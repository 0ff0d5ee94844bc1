"""The requests that the language server answers."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from turnto.editor.completion import best_matches, completions
from turnto.editor.fixes import as_mechanic, fixes
from turnto.editor.highlighting import colours
from turnto.editor.hover import hover
from turnto.editor.outline import Heading, folds, outline
from turnto.editor.rename import rename, renameable
from turnto.errors import TurntoError
from turnto.lsp.positions import Positions
from turnto.lsp.server import Server, to_protocol
from turnto.workspace.buffer import Range

_TOKEN_TYPES = {
    "comment": "comment",
    "keyword": "keyword",
    "operator": "operator",
    "string": "string",
    "number": "number",
    "chapter": "namespace",
    "paragraph": "class",
    "name": "variable",
    "local": "variable",
    "routine": "function",
    "parameter": "parameter",
    "outcome": "enumMember",
}
_COLOURS_AT_A_TIME = 500
_MOST_COMPLETIONS = 100
"""Thousands would take longer to send than to find."""
_LEGEND = list(dict.fromkeys(_TOKEN_TYPES.values()))
_COMPLETION_KINDS = {
    "paragraph": types.CompletionItemKind.Reference,
    "name": types.CompletionItemKind.Variable,
    "routine": types.CompletionItemKind.Function,
    "keyword": types.CompletionItemKind.Keyword,
}
_SYMBOL_KINDS = {
    "chapter": types.SymbolKind.Namespace,
    "paragraph": types.SymbolKind.Class,
    "name": types.SymbolKind.Variable,
    "routine": types.SymbolKind.Function,
}


def make_server(language: str | None = None) -> Server:
    server = Server(language)
    feature = server.feature
    feature(types.INITIALIZED)(lambda _: server.begin())
    feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)(lambda _: server.note_folders())
    for method in (types.TEXT_DOCUMENT_DID_SAVE, types.WORKSPACE_DID_CHANGE_WATCHED_FILES):
        feature(method)(lambda _: server.note_disk())
    feature(types.TEXT_DOCUMENT_DID_OPEN)(
        lambda params: server.note_document(params.text_document.uri, params.text_document.text)
    )
    feature(types.TEXT_DOCUMENT_DID_CHANGE)(lambda params: server.note_changes(params))
    feature(types.TEXT_DOCUMENT_DID_CLOSE)(
        lambda params: server.note_document(params.text_document.uri, None)
    )
    feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[*">[!/"]))(
        _complete
    )
    feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    feature(types.TEXT_DOCUMENT_REFERENCES)(_references)
    feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(_prepare_rename)
    feature(types.TEXT_DOCUMENT_RENAME)(_rename)
    feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_outline)
    feature(types.TEXT_DOCUMENT_FOLDING_RANGE)(_folds)
    feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, types.SemanticTokensLegend(_LEGEND, []))(
        _colours
    )
    kinds = [types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite]
    feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([*kinds]))(_fixes)
    return server


def _complete(
    ls: Server, params: types.CompletionParams
) -> list[types.CompletionItem] | types.CompletionList | None:
    if not (looked := ls.look_at(params.text_document.uri)):
        return None
    snapshot, positions, path = looked
    place, found = completions(snapshot, *positions.cursor(path, params.position))
    where, is_cut = positions.range(place), len(found) > _MOST_COMPLETIONS
    if is_cut:
        # The editor asks again at the next letter.
        typed = snapshot.buffer(path).lines[place.line][place.start : place.end]
        found = best_matches(found, typed, _MOST_COMPLETIONS)
    items = [
        types.CompletionItem(
            each.text.removesuffix(" = "),
            kind=_COMPLETION_KINDS[each.kind],
            detail=each.detail or None,
            text_edit=types.TextEdit(where, each.text),
        )
        for each in found
    ]
    return types.CompletionList(True, items) if is_cut else items


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    if not (looked := ls.look_at(params.text_document.uri)):
        return None
    snapshot, positions, path = looked
    text = hover(snapshot, *positions.cursor(path, params.position))
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None


def _uses(
    ls: Server, uri: str, position: types.Position, defined: tuple[bool, ...]
) -> list[types.Location]:
    if not (looked := ls.look_at(uri)):
        return []
    snapshot, positions, path = looked
    found = snapshot.occurrence_at(*positions.cursor(path, position))
    uses = snapshot.index.of(found.symbol) if found else []
    return [
        positions.location(snapshot.range_of(each.span))
        for each in uses
        if (each.use == "defined") in defined
    ]


def _definition(ls: Server, params: types.DefinitionParams) -> list[types.Location] | None:
    return _uses(ls, params.text_document.uri, params.position, (True,)) or None


def _references(ls: Server, params: types.ReferenceParams) -> list[types.Location]:
    return _uses(
        ls, params.text_document.uri, params.position, (False, params.context.include_declaration)
    )


def _refusal(error: TurntoError, language: str) -> JsonRpcException:
    return JsonRpcException(error.message.render(language), types.LSPErrorCodes.RequestFailed)


def _prepare_rename(ls: Server, params: types.PrepareRenameParams) -> types.Range | None:
    if not (looked := ls.look_at(params.text_document.uri)):
        return None
    snapshot, positions, path = looked
    cursor = positions.cursor(path, params.position)
    try:
        found = snapshot.occurrence_at(*cursor) and renameable(snapshot, *cursor)
    except TurntoError as error:
        raise _refusal(error, snapshot.language) from None
    return found and positions.range(snapshot.range_of(found.span))


def _rename(ls: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    # Edits to a file that has changed on disk would land in the wrong places.
    ls.books.refresh()
    if not (looked := ls.look_at(params.text_document.uri)):
        return None
    snapshot, positions, path = looked
    cursor = positions.cursor(path, params.position)
    try:
        return snapshot.occurrence_at(*cursor) and positions.changes(
            rename(snapshot, *cursor, params.new_name)
        )
    except TurntoError as error:
        raise _refusal(error, snapshot.language) from None


def _symbol(heading: Heading, positions: Positions) -> types.DocumentSymbol:
    place = heading.place
    whole = types.Range(
        types.Position(place.line, 0),
        positions.position(place.path, max(heading.last_line, place.line), None),
    )
    children = [_symbol(each, positions) for each in heading.children]
    return types.DocumentSymbol(
        heading.name or "?",
        _SYMBOL_KINDS[heading.kind],
        whole,
        positions.range(place),
        heading.detail or None,
        children=children,
    )


def _outline(ls: Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
    looked = ls.look_at(params.text_document.uri)
    return looked and [_symbol(each, looked[1]) for each in outline(looked[0], looked[2])]


def _folds(ls: Server, params: types.FoldingRangeParams) -> list[types.FoldingRange] | None:
    looked = ls.look_at(params.text_document.uri)
    return looked and [types.FoldingRange(*each) for each in folds(looked[0], looked[2])]


async def _colours(ls: Server, params: types.SemanticTokensParams) -> types.SemanticTokens | None:
    if not (looked := ls.look_at(params.text_document.uri)):
        return None
    snapshot, positions, path = looked
    data, last = [], types.Position(0, 0)
    for count, (place, colour) in enumerate(colours(snapshot, path), 1):
        if count % _COLOURS_AT_A_TIME == 0:
            await ls.give_way(snapshot)
        where = positions.range(place)
        start = where.start
        across = start.character - (last.character if start.line == last.line else 0)
        data += [
            start.line - last.line,
            across,
            where.end.character - start.character,
            _LEGEND.index(_TOKEN_TYPES[colour]),
            0,
        ]
        last = start
    return types.SemanticTokens(data)


def _fixes(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction] | None:
    if not (looked := ls.look_at(params.text_document.uri)):
        return None
    snapshot, positions, path = looked
    actions = [
        types.CodeAction(
            fix.title,
            types.CodeActionKind.QuickFix,
            [to_protocol(diagnostic, positions.range(place))],
            edit=positions.changes(fix.edits),
        )
        for place, diagnostic in snapshot.problems_and_notes.get(path, ())
        if params.range.start.line <= place.line <= params.range.end.line
        for fix in fixes(snapshot, place, diagnostic)
    ]
    _, line, start = positions.cursor(path, params.range.start)
    _, last, end = positions.cursor(path, params.range.end)
    if (
        line == last
        and start < end
        and (fix := as_mechanic(snapshot, Range(path, line, start, end)))
    ):
        kind = types.CodeActionKind.RefactorRewrite
        actions.append(types.CodeAction(fix.title, kind, edit=positions.changes(fix.edits)))
    return actions

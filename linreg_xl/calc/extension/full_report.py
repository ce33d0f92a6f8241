"""Full Report: from the selection to two new sheets."""

from . import dialog, pointers, reading, report_sheets, source
from .link import Link
from .window import Window


def full_report(window: Window, link: Link) -> None:
    document = window.document
    window.require_editable()
    with window.working():
        data, selected_columns = source.at_selection(document)
        block = reading.block(document, data)
        y, x, names = link.ask("propose", block, selected_columns)
    address = data.cells.AbsoluteName.rpartition(".")[2].replace("$", "")
    where = f"{data.table or data.sheet.Name}, {address}"
    options = dialog.confirm(window, where, names, y, x, len(block["hidden_rows"]))
    if options is None:
        return
    options |= {"grows": data.grows, "taken_names": document.Sheets.ElementNames}
    conventions = link.ask("conventions")
    with window.working():
        written = link.ask("new_report", block, options)
        with report_sheets.discarded_afterwards(written), report_sheets.imported(window, written) as on_trial:
            report, table = on_trial
            pointers.point(report, conventions["source_name"], data.cells)
            pointers.point(report, conventions["rows_name"], table.getCellByPosition(0, 0))
            report_sheets.reveal_charts(report)
            report_sheets.touch_columns(table, written["widths"][0])
            report_sheets.set_view(window, report, frozen=0)
            report_sheets.set_view(window, table, frozen=1)
            on_trial.clear()
    document.CurrentController.ActiveSheet = report

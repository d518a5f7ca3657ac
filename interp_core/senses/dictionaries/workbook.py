"""Write some cells of an Excel workbook, and leave every other byte of it alone.

openpyxl would drop the values of formulas, pictures and more, so the sheet's XML is changed.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Mapping

from lxml import etree
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

from interp_core.foundations.xml import Element, parse_xml
from interp_core.senses.dictionaries.xml import xml_text

Cells = Mapping[tuple[int, int], object]
"""Values by row and column, both counted from 0."""
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # Excel would read _x000D_ as a character


def is_workbook(content: bytes) -> bool:
    """Say whether a table's file is a workbook, and not text."""
    return content.startswith(b"PK")


def _part_of(sheet_name: str, archive: zipfile.ZipFile) -> str:
    sheets = parse_xml(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(each for each in sheets if each.get("name") == sheet_name)
    id = next(value for name, value in sheet.items() if name.endswith("}id"))
    links = parse_xml(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(link.get("Target") for link in links if link.get("Id") == id)
    return str(posixpath.normpath(posixpath.join("/xl", target))).lstrip("/")


def _numbered(parent: Element, number_of: Callable[[str], int]) -> dict[int, Element]:
    """Number rows or cells from 1. One that states no place follows the one before it."""
    found = {}
    number = 0
    for child in parent:
        number = number_of(child.get("r")) if child.get("r") else number + 1
        found[number] = child
    return found


def _placed(parent: Element, children: dict[int, Element], number: int, name: str) -> Element:
    """Find the row or the cell with a number, or make it in its place."""
    if number not in children:
        new = etree.Element(etree.QName(parent.nsmap[parent.prefix], name))
        if number - 1 in children:  # as most are, and then the others need no counting
            children[number - 1].addnext(new)
        else:
            parent.insert(sum(other < number for other in children), new)
        children[number] = new
    return children[number]


def _fill(cell: Element, value: object) -> None:
    namespace = cell.nsmap[cell.prefix]
    del cell[:]
    cell.set("t", "n" if isinstance(value, int) else "inlineStr")
    if isinstance(value, int):
        number: Element = etree.SubElement(cell, etree.QName(namespace, "v"))
        number.text = str(value)
    else:  # such a string is never a formula
        string = etree.SubElement(cell, etree.QName(namespace, "is"))
        text: Element = etree.SubElement(string, etree.QName(namespace, "t"))
        text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        text.text = _ESCAPE.sub("_x005F_", xml_text(str(value)))


def _with_cells(sheet: Element, cells: Cells) -> bytes:
    data = sheet.find("{*}sheetData")
    rows = _numbered(data, int)
    for (row_number, column), value in sorted(cells.items()):
        row = _placed(data, rows, row_number + 1, "row")
        row.set("r", str(row_number + 1))
        row.attrib.pop("spans", None)
        in_row = _numbered(row, lambda place: coordinate_to_tuple(place)[1])
        cell = _placed(row, in_row, column + 1, "c")
        cell.set("r", f"{get_column_letter(column + 1)}{row_number + 1}")
        _fill(cell, value)
    for extent in sheet.findall("{*}dimension"):  # it is optional, and no longer true
        sheet.remove(extent)
    return bytes(etree.tostring(sheet, xml_declaration=True, encoding="UTF-8", standalone=True))


def with_cells(content: bytes, sheet_name: str, cells: Cells) -> bytes:
    """Give a workbook with some cells of one sheet set."""
    written = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(written, "w") as new:
        sheet = _part_of(sheet_name, old)
        for part in old.infolist():
            own = old.read(part)
            new.writestr(
                part, _with_cells(parse_xml(own), cells) if part.filename == sheet else own
            )
    return written.getvalue()

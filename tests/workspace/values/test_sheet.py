import csv
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from aurora_tui.errors import InputError
from aurora_tui.workspace.values.form_values import FormValues
from aurora_tui.workspace.values.sheet import ValueSheet

reusing_the_workspace = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def from_csv(workspace, text):
    workspace.create()
    workspace.values.write_bytes(text.encode())
    return ValueSheet.load(workspace)


def from_workbook(workspace, *rows, prepare=lambda sheet: None):
    workspace.create()
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    prepare(workbook.active)
    workbook.save(workspace.root / "values.xlsx")
    return ValueSheet.load(workspace)


@reusing_the_workspace
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")), st.sampled_from(",;\t"))
@example('="x"', ",")
@example(' a "b" ', ";")
def test_any_text_survives_a_cell(workspace, text, separator):
    sheet = from_csv(workspace, 'app,password,pin\ndefault,x," 1"\n'.replace(",", separator))
    [row] = sheet.set_cell(sheet.rows[0], "password", text).rows
    assert row.cells == {"app": "default", "password": text, "pin": " 1"}


@reusing_the_workspace
@given(st.text('ab,;"\n\r# =@'))
def test_any_file_is_read_or_refused(workspace, text):
    with suppress(InputError):
        assert from_csv(workspace, text).columns


def test_an_edit_leaves_other_lines_as_they_were_saved(workspace):
    before = '# Say "hi"\r\nApp; City\r\n"default";"Oslo"\r\n\r\ncom.shop;Rome'
    sheet = from_csv(workspace, before)
    sheet.set_cell(sheet.rows[1], "city", "Bern").add_row("com.notes")
    assert workspace.values.read_bytes().decode() == before.replace("Rome", "Bern\r\ncom.notes\r\n")


@pytest.mark.parametrize("text", ["=1+1", "+1 202 555 0143", "-2+3", "@SUM(A1)"])
def test_a_formula_is_saved_as_text(workspace, text):
    sheet = from_csv(workspace, "app,message\ndefault,x\n")
    sheet.set_cell(sheet.rows[0], "message", text)
    assert list(csv.reader(workspace.values.read_text().splitlines()))[1][1] == f'="{text}"'
    sheet = from_workbook(workspace, ["app", "message"], ["default", "x"])
    assert sheet.set_cell(sheet.rows[0], "message", text).rows[0].cells["message"] == text
    assert load_workbook(workspace.values).active["B2"].data_type == "s"


def test_an_edit_keeps_what_an_editor_saved_meanwhile(workspace):
    stale = from_csv(workspace, "app,city\ncom.shop,Rome\n")
    from_csv(workspace, "age,app,city\n1,default,Oslo\n2,com.shop,Rome\n")
    stale.set_cell(stale.rows[0], "city", "Bern")
    assert workspace.values.read_text() == "age,app,city\n1,default,Oslo\n2,com.shop,Bern\n"
    from_csv(workspace, "app,city\ndefault,Oslo\n")
    with pytest.raises(InputError, match="removed by another program"):
        stale.set_cell(stale.rows[0], "city", "Bern")


def test_desks_that_edit_at_once_lose_nothing(workspace):
    names = [f"code_{number}" for number in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(ValueSheet.load(workspace).add_column, names))
    assert set(names) <= set(ValueSheet.load(workspace).columns)


def test_a_row_brings_the_key_column_that_it_needs_and_is_added_once(workspace):
    sheet = from_csv(workspace, "city\nOslo\n").add_row(persona="Ann")
    assert [row.persona for row in sheet.rows] == ["", "ann"]
    with pytest.raises(InputError, match="same app and persona"):
        sheet.add_row(persona="ann")


def test_a_workbook_is_read_as_it_is_shown(workspace):
    def prepare(sheet):
        sheet["A3"].number_format = "00000"
        sheet["ZZ900"].number_format = "0"
        cover = sheet.parent.create_sheet("About", 0)
        cover.append(["Owner", "QA"])
        cover.append(["Updated", "May"])

    rows = ["Accounts"], ["Zip", "Phone", "DOB", "PIN"], [501, 2025550143.0, datetime(1990, 1, 15), "0042"]
    [row] = from_workbook(workspace, *rows, prepare=prepare).rows
    assert row.cells == {"zip": "00501", "phone": "2025550143", "birth_date": "1990-01-15", "pin": "0042"}


def test_a_workbooks_other_numbers_are_read_as_they_are_shown(workspace):
    def prepare(sheet):
        sheet["A2"].number_format = "0.0%"

    rows = ["tip", "price", "answer", "imei"], [0.125, 0.3000000000000001, True, 490154203237518]
    [row] = from_workbook(workspace, *rows, prepare=prepare).rows
    assert row.cells == {"tip": "12.5%", "price": "0.3", "answer": "TRUE", "imei": "490154203237518"}


def test_openpyxl_still_keeps_just_the_used_cells_in_its_private_member():
    sheet = Workbook().active
    sheet["C900000"] = "far"
    assert vars(sheet).get("_cells") == {(900_000, 3): sheet["C900000"]}, "adapt `_filled` in xlsx_grid.py"


def test_a_card_number_that_lost_its_last_digit_is_refused(workspace):
    from_workbook(workspace, ["app", "card"], ["default", 4111111111111110])
    with pytest.raises(InputError, match=r"line 2: .* turned card into 4\.11111E\+15"):
        FormValues.load(workspace)


def test_a_value_that_is_merged_downwards_is_for_each_of_its_rows(workspace):
    def prepare(sheet):
        for cells in ("A1:B1", "A2:A3", "B2:B3", "A4:A5"):
            sheet.merge_cells(cells)

    rows = ["Accounts"], ["app", "persona"], [], ["com.shop", "ann"], [None, "bob"]
    sheet = from_workbook(workspace, *rows, prepare=prepare)
    assert [(row.app, row.persona) for row in sheet.rows] == [("com.shop", "ann"), ("com.shop", "bob")]


@pytest.mark.parametrize(
    ("prepare", "text", "message"),
    [
        (lambda sheet: sheet.parent.create_sheet().append(["=1+1"]), "x", "results of its formulas"),
        (lambda sheet: sheet.merge_cells("A2:B2"), "x", "B2 is merged"),
        (lambda sheet: None, "\x1b", "control characters"),
    ],
)
def test_an_edit_that_would_harm_a_workbook_is_refused(workspace, prepare, text, message):
    sheet = from_workbook(workspace, ["app", "city"], ["default", "Oslo"], prepare=prepare)
    before = workspace.values.read_bytes()
    with pytest.raises(InputError, match=message):
        sheet.set_cell(sheet.rows[0], "city", text)
    assert workspace.values.read_bytes() == before


@reusing_the_workspace
@given(st.data(), st.text('<>/"&= 019AZacrstv', max_size=3))
def test_a_workbook_damaged_anywhere_is_read_or_refused(workspace, data, noise):
    from_workbook(workspace, ["city", "dob"], ["Oslo", datetime(1990, 1, 15)])
    with ZipFile(workspace.values) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if not name.startswith("docProps")}
    name = data.draw(st.sampled_from(sorted(parts)))
    spot = data.draw(st.sampled_from(list(re.finditer(rb"\w+", parts[name]))))
    parts[name] = parts[name][: spot.start()] + noise.encode() + parts[name][spot.end() :]
    with ZipFile(workspace.values, "w") as archive:
        for each in parts.items():
            archive.writestr(*each)
    with suppress(InputError):
        assert ValueSheet.load(workspace).columns


def test_a_damaged_or_swollen_workbook_is_refused(workspace):
    from_workbook(workspace, ["city"], ["Oslo"])
    with ZipFile(workspace.values, "a", ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(21_000_000))
    with pytest.raises(InputError, match="unpacks to more than 20 MB"):
        ValueSheet.load(workspace)
    workspace.values.write_bytes(b"city\nOslo\n")
    with pytest.raises(InputError, match="not an XLSX workbook"):
        ValueSheet.load(workspace)

from aurora_tui.events import FieldUnmatched
from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from aurora_tui.workspace.values.form_values import FormValues
from tests.tui.harness import at_desk
from tests.tui.scenes import APP, STARTED


def sheet(workspace, text):
    workspace.create()
    workspace.values.write_text(text, encoding="utf-8")


async def test_an_edit_is_saved_as_typed(staged, workspace):
    sheet(workspace, "zip,city\n90210,Springfield\n")
    async with at_desk(staged) as tester:
        await tester.turn_to("Values", "90210")
        await tester.press("e")
        await tester.answer("Edit row 1", "00501")
        await tester.sees_no("Edit row")
        await tester.sees("00501")
    assert list(map(FormValues.load(workspace).value, ("zip", "city"))) == ["00501", "Springfield"]


async def test_a_secret_is_masked_in_the_table_and_while_it_is_edited(staged, workspace):
    sheet(workspace, "password,api_token\nhunter2,${TOKEN}\n")
    async with at_desk(staged) as tester:
        await tester.turn_to("Values", "${TOKEN}")
        assert "hunter2" not in tester.shown
        await tester.press("e")
        await tester.sees("Edit row 1")
        assert "hunter2" not in tester.shown


async def test_a_field_that_found_no_column_gets_one_with_one_key(staged, workspace):
    async with at_desk(staged) as tester:
        tester.tell(STARTED, FieldUnmatched("Company [b]code[/b]"))
        await tester.turn_to("Values", "Company [b]code[/b]", DEFAULT_VALUES["email"])
        await tester.press("f")
        await tester.answer("Edit row 1", "A7")
        await tester.sees_no("Edit row")
        await tester.sees("A7")
        assert "found no column" not in tester.shown
    assert FormValues.load(workspace).value("company_b_code_b") == "A7"


async def test_a_row_is_added_for_the_app_under_test(staged, workspace):
    async with at_desk(staged) as tester:
        tester.tell(STARTED)
        await tester.turn_to("Values", "Row 1")
        await tester.press("r")
        await tester.answer("Add a row")
        await tester.press("enter")
        await tester.sees("Row 2")
    assert APP in workspace.values.read_text(encoding="utf-8")


async def test_a_broken_sheet_is_named_and_left_alone(staged, workspace):
    sheet(workspace, "email,email\na,b\n")
    async with at_desk(staged, (160, 30)) as tester:
        await tester.turn_to("Values", "values.csv", "Mend")
    assert workspace.values.read_text(encoding="utf-8") == "email,email\na,b\n"


async def test_a_column_added_elsewhere_is_kept_and_settles_its_field(staged, workspace):
    sheet(workspace, "city\nSpringfield\n")
    async with at_desk(staged) as tester:
        tester.tell(STARTED, FieldUnmatched("Voucher"))
        await tester.turn_to("Values", "Springfield", "found no column")
        sheet(workspace, "city,voucher\nSpringfield,A7\n")
        await tester.press("e")
        await tester.answer("Edit row 1", "Leeds")
        await tester.sees("Leeds", "A7")
        await tester.sees_no("found no column")
    assert workspace.values.read_text(encoding="utf-8").split() == ["city,voucher", "Leeds,A7"]

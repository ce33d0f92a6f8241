Attribute VB_Name = "HelpPages"
' The Function Wizard's help and the Help button's sheet. Neither needs Python to be working.
Option Explicit
Option Private Module

' An entry of FunctionCatalog.
Private Const FUNCTION_NAME As Long = 0
Private Const FUNCTION_HELP As Long = 1
Private Const ARGUMENT_NAMES As Long = 2
Private Const ARGUMENT_HELP As Long = 3

' Fails while no workbook is visible.
Public Sub DescribeFunctions()
    Dim entry As Variant, macro As String, helps As Variant
    For Each entry In FunctionCatalog()
        macro = "'" & ThisWorkbook.Name & "'!" & entry(FUNCTION_NAME)
        helps = entry(ARGUMENT_HELP)
        If UBound(helps) < 0 Then
            Application.MacroOptions Macro:=macro, Description:=entry(FUNCTION_HELP), Category:=ADD_IN_TITLE
        Else
            Application.MacroOptions Macro:=macro, Description:=entry(FUNCTION_HELP), Category:=ADD_IN_TITLE, _
                ArgumentDescriptions:=helps
        End If
    Next entry
    ThisWorkbook.Saved = True
End Sub

Public Sub ShowHelp()
    Dim sheet As Worksheet, entry As Variant
    Set sheet = NewPage("Help", "Regression: help")
    AddHeading sheet, "To do this", "Do this"
    AddLine sheet, "Get one number", "Type =LR_SLOPE(B:B, A:A), with y first and then x. Headings and gaps are fine."
    AddLine sheet, "Learn what each argument means", "Type the function's name and its opening bracket, then press fx beside the formula bar."
    AddLine sheet, "Get a report", "Click a cell in your data and press Full Report. When the data change, press Refresh Report."
    AddLine sheet, "Learn why a formula gives an error", "Give the same y and x to LR_CHECK."
    AddLine sheet, "Mend #VALUE! in every LR_ formula", "Press Restart Python. If that fails, run linreg-xl doctor in a command prompt."
    AddLine sheet, "See a whole table in Excel 2016 or 2019", "Select enough cells, type the formula, and press Ctrl+Shift+Enter."
    AddHeading sheet, "Function", "What it gives"
    For Each entry In FunctionCatalog()
        AddLine sheet, entry(FUNCTION_NAME) & "(" & entry(ARGUMENT_NAMES) & ")", entry(FUNCTION_HELP)
    Next entry
    sheet.Parent.Saved = True
End Sub

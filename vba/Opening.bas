Attribute VB_Name = "Opening"
' What an opened workbook needs before its LR_ formulas work.
Option Explicit
Option Private Module

Private Const TEMPLATE_MARK As String = "linreg_template"

Public Function NewFromTemplate() As Workbook
    Dim reply As Variant, book As Workbook
    reply = Ask(Array("template"))
    Set book = Workbooks.Add(reply(0))
    ReenterFormulas book
    Set NewFromTemplate = book
End Function

Public Sub PrepareOpened(ByVal book As Workbook)
    RepairLinks book
    If IsTemplate(book) Then ReenterFormulas book
End Sub

' A workbook stores the add-in's path with each call, and that path differs from one user to the next.
Private Sub RepairLinks(ByVal book As Workbook)
    Dim links As Variant, link As Variant, fileName As String
    links = book.LinkSources(xlExcelLinks)
    If Not IsArray(links) Then Exit Sub
    For Each link In links
        fileName = Mid$(link, InStrRev(Replace(link, "/", "\"), "\") + 1)
        If LCase$(fileName) = LCase$(ThisWorkbook.Name) And LCase$(link) <> LCase$(ThisWorkbook.FullName) Then
            book.ChangeLink link, ThisWorkbook.FullName, xlLinkTypeExcelLinks
        End If
    Next link
End Sub

Private Function IsTemplate(ByVal book As Workbook) As Boolean
    On Error Resume Next
    IsTemplate = Not book.Names(TEMPLATE_MARK) Is Nothing
End Function

' A formula written outside Excel may stay #NAME? until it is entered again.
Private Sub ReenterFormulas(ByVal book As Workbook)
    Dim sheet As Worksheet, wasSaved As Boolean
    wasSaved = book.Saved
    For Each sheet In book.Worksheets
        If Not sheet.ProtectContents Then ReenterOn sheet
    Next sheet
    book.Saved = wasSaved
End Sub

Private Sub ReenterOn(ByVal sheet As Worksheet)
    Dim found As Range, cell As Range
    ' SpecialCells fails if it finds nothing.
    On Error Resume Next
    Set found = sheet.Cells.SpecialCells(xlCellTypeFormulas)
    On Error GoTo 0
    If found Is Nothing Then Exit Sub
    For Each cell In found
        If InStr(cell.Formula, "LR_") > 0 Then Reenter cell
    Next cell
End Sub

Private Sub Reenter(ByVal cell As Object)
    If cell.HasArray Then
        If cell.Address = cell.CurrentArray.Cells(1, 1).Address Then cell.CurrentArray.FormulaArray = cell.FormulaArray
    ElseIf HasSpilling(cell) Then
        cell.Formula2 = cell.Formula2
    Else
        cell.Formula = cell.Formula
    End If
End Sub

' Late-bound, because Excel 2016 and 2019 have no Formula2.
Public Function HasSpilling(ByVal cell As Object) As Boolean
    On Error Resume Next
    HasSpilling = (VarType(cell.Formula2) = vbString)
End Function

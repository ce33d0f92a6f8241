Attribute VB_Name = "SourceData"
' Finds the Table or list that a report is made from, and describes it to Python. It changes nothing.
Option Explicit
Option Private Module

' The Table or list that an area begins in. A whole column means everything in that column.
Public Function ListAround(ByVal area As Range) As Range
    Dim cell As Range
    Set cell = area.Cells(1, 1)
    If IsWholeColumn(area) Then Set cell = area.Cells(LastFilledRow(area), 1)
    If Not cell.ListObject Is Nothing Then
        Set ListAround = TableCells(cell.ListObject)
    ElseIf cell.Worksheet.ProtectContents Then
        ' CurrentRegion fails on a protected sheet.
        Set ListAround = cell.Worksheet.UsedRange
    Else
        Set ListAround = Spanning(area.Cells(1, 1), cell.CurrentRegion)
    End If
End Function

' A single row or a whole column only points at columns, and means all the rows of its list.
Public Function OnlyPoints(ByVal area As Range) As Boolean
    OnlyPoints = (area.Rows.Count = 1) Or IsWholeColumn(area)
End Function

Public Function RowsMeant(ByVal area As Range) As Range
    If OnlyPoints(area) Then Set RowsMeant = ListAround(area) Else Set RowsMeant = area
End Function

Public Function IsHeading(ByVal cell As Range) As Boolean
    If VarType(cell.Value2) = vbString Then IsHeading = Not IsNumeric(cell.Value2)
End Function

' The source of an earlier report, with the rows that its Table or list has gained.
Public Function Grown(ByVal source As Range) As Range
    Dim rowCount As Long
    If Not source.Cells(1, 1).ListObject Is Nothing Then
        Set Grown = Spanning(source.Rows(1), TableCells(source.Cells(1, 1).ListObject))
        Exit Function
    End If
    rowCount = source.Rows.Count
    Do While source.Row + rowCount <= source.Worksheet.Rows.Count
        If IsBlankRange(source.Rows(1).Offset(rowCount)) Then Exit Do
        rowCount = rowCount + 1
    Loop
    Set Grown = source.Resize(rowCount)
End Function

' The fields of a Block, in order. Lists of numbers travel as text with spaces between.
Public Function BlockOf(ByVal source As Range, ByVal hiddenRows As String) As Variant
    Dim values As Variant, tableName As String, table As ListObject
    If source.Rows.Count < 2 Or source.Columns.Count < 2 Then
        Refuse "Click a cell in your data first. It needs two or more columns, side by side."
    End If
    Set table = source.Cells(1, 1).ListObject
    If Not table Is Nothing Then
        If TableCells(table).Address = source.Address Then tableName = table.Name
    End If
    values = source.Value2
    BlockOf = Array(values, source.Row, source.Column, source.Worksheet.Name, tableName, _
        DateColumns(source, values), hiddenRows)
End Function

Public Function HiddenRowsOf(ByVal source As Range) As String
    Dim numbers() As String, found As Long, r As Long, sheet As Worksheet
    Set sheet = source.Worksheet
    ReDim numbers(1 To source.Rows.Count)
    For r = source.Row To BottomRow(source)
        If sheet.Rows(r).Hidden Then
            found = found + 1
            numbers(found) = CStr(r)
        End If
    Next r
    HiddenRowsOf = Trim$(Join(numbers, " "))
End Function

Public Function ColumnsOf(ByVal target As Range) As String
    Dim area As Range, numbers As String, c As Long
    For Each area In target.Areas
        For c = area.Column To area.Column + area.Columns.Count - 1
            If InStr(numbers & " ", " " & c & " ") = 0 Then numbers = numbers & " " & c
        Next c
    Next area
    ColumnsOf = numbers
End Function

Private Function TableCells(ByVal table As ListObject) As Range
    Set TableCells = table.Range
    If table.ShowTotals Then Set TableCells = table.Range.Resize(table.Range.Rows.Count - 1)
End Function

' A column holds dates if its first number below the top row is formatted as one.
Private Function DateColumns(ByVal source As Range, ByRef values As Variant) As String
    Dim numbers As String, r As Long, c As Long
    ' The report would name each day four years early, so such dates stay plain numbers.
    If source.Worksheet.Parent.Date1904 Then Exit Function
    For c = 1 To UBound(values, 2)
        For r = 2 To UBound(values, 1)
            If VarType(values(r, c)) = vbDouble Then
                If VarType(source.Cells(r, c).Value) = vbDate Then numbers = numbers & " " & (source.Column + c - 1)
                Exit For
            End If
        Next r
    Next c
    DateColumns = numbers
End Function

Attribute VB_Name = "Geometry"
' Where ranges begin and end.
Option Explicit
Option Private Module

Public Function IsWholeColumn(ByVal area As Range) As Boolean
    IsWholeColumn = (area.Rows.Count = area.Worksheet.Rows.Count)
End Function

' Found by halving. End(xlUp) and Find pass over filtered rows, and UsedRange grows with a spilled result.
Public Function LastFilledRow(ByVal wholeColumns As Range) As Long
    Dim low As Long, high As Long, middle As Long
    low = 1
    high = wholeColumns.Rows.Count
    Do While low < high
        middle = (low + high) \ 2
        If IsBlankRange(wholeColumns.Rows(middle + 1).Resize(high - middle)) Then
            high = middle
        Else
            low = middle + 1
        End If
    Loop
    LastFilledRow = low
End Function

Public Function IsBlankRange(ByVal area As Range) As Boolean
    IsBlankRange = (Application.WorksheetFunction.CountA(area) = 0)
End Function

Public Function BottomRow(ByVal area As Range) As Long
    BottomRow = area.Row + area.Rows.Count - 1
End Function

' The smallest rectangle that holds both.
Public Function Spanning(ByVal one As Range, ByVal other As Range) As Range
    Set Spanning = one.Worksheet.Range(one, other)
End Function

' Where the rows of one range cross the columns of another.
Public Function Crossing(ByVal rowsFrom As Range, ByVal columnsFrom As Range) As Range
    Set Crossing = rowsFrom.Worksheet.Cells(rowsFrom.Row, columnsFrom.Column) _
        .Resize(rowsFrom.Rows.Count, columnsFrom.Columns.Count)
End Function

Public Function Larger(ByVal one As Long, ByVal other As Long) As Long
    If one > other Then Larger = one Else Larger = other
End Function

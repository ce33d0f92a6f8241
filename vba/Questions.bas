Attribute VB_Name = "Questions"
' What Full Report asks before it does anything.
Option Explicit
Option Private Module

Private Const ROWS_FOR_A_PROPOSAL As Long = 1000
Private Const LONGEST_DEFAULT As Long = 255

' Has the user confirm y and x. False if they cancel.
Public Function AskColumns(ByVal chosen As Range, ByRef y As Range, ByRef x As Range) As Boolean
    Dim list As Range, area As Range, proposal As Variant, columnsChosen As String, i As Long
    Set list = ListAround(chosen.Areas(1))
    For Each area In chosen.Areas
        ' Whole rows choose rows only.
        If area.Columns.Count < area.Worksheet.Columns.Count Then
            Set list = Spanning(list, Crossing(list, area))
            columnsChosen = columnsChosen & ColumnsOf(area)
        End If
    Next area
    If list.Rows.Count > ROWS_FOR_A_PROPOSAL Then Set list = list.Resize(ROWS_FOR_A_PROPOSAL)
    proposal = Ask(Array("propose", BlockOf(list, ""), columnsChosen))

    Set y = AskRange("Which column do you want to explain (y)?" & vbLf & "Press OK, or select another.", _
        Crossing(RowsMeant(chosen.Areas(1)), list.Worksheet.Columns(proposal(0))))
    If y Is Nothing Then Exit Function
    If y.Areas.Count > 1 Or y.Columns.Count > 1 Then Refuse "y must be one column."
    Set y = Crossing(RowsMeant(y), y)

    ' From 0, so that a new y trades places with the one proposed.
    For i = 0 To UBound(proposal)
        If proposal(i) <> y.Column Then Set x = Joined(x, Crossing(y, y.Worksheet.Columns(proposal(i))))
    Next i
    Set x = AskRange("Which columns might explain it (x)?" & vbLf & _
        "Hold Ctrl to select columns that are not side by side.", x)
    AskColumns = Not x Is Nothing
End Function

' The rows of y with their heading, across y, x and the rest of the list.
Public Function SourceOf(ByVal y As Range, ByVal x As Range) As Range
    Dim source As Range, area As Range
    If Not x.Worksheet Is y.Worksheet Then Refuse "y and x must be on the same sheet."
    Set source = Crossing(WithHeading(y), Spanning(ListAround(y), y))
    For Each area In x.Areas
        If Not OnlyPoints(area) Then
            If BottomRow(area) <> BottomRow(y) Or Abs(area.Row - y.Row) > 1 Then
                Refuse "y and x must cover the same rows. y is " & y.Address(False, False) & _
                    ", but x has " & area.Address(False, False) & "."
            End If
        End If
        Set source = Spanning(source, Crossing(source, area))
    Next area
    Set SourceOf = source
End Function

' False if y is only part of its list, so that a refresh must not take in more rows.
Public Function IsWholeList(ByVal y As Range) As Boolean
    Dim list As Range, headed As Range
    Set list = ListAround(y)
    Set headed = WithHeading(y)
    IsWholeList = BottomRow(y) >= BottomRow(list) And (headed.Row <= list.Row Or IsHeading(headed.Cells(1, 1)))
End Function

' vbYes for the visible rows, vbNo for all of them, or vbCancel.
Public Function AskVisibleOnly(ByVal hiddenRows As String) As Long
    AskVisibleOnly = vbNo
    If hiddenRows = "" Then Exit Function
    AskVisibleOnly = MsgBox("Rows hidden or filtered out: " & (UBound(Split(hiddenRows, " ")) + 1) & "." & vbLf & vbLf & _
        "Use only the visible rows? Choose No to use all the rows.", vbYesNoCancel + vbQuestion, ADD_IN_TITLE)
End Function

Private Function WithHeading(ByVal y As Range) As Range
    Set WithHeading = y
    If y.Row = 1 Or IsHeading(y.Cells(1, 1)) Then Exit Function
    If IsHeading(y.Cells(1, 1).Offset(-1)) Then Set WithHeading = Spanning(y.Cells(1, 1).Offset(-1), y)
End Function

Private Function Joined(ByVal soFar As Range, ByVal area As Range) As Range
    If soFar Is Nothing Then Set Joined = area Else Set Joined = Application.Union(soFar, area)
End Function

Private Function AskRange(ByVal question As String, ByVal suggested As Range) As Range
    Dim shown As String
    If Not suggested Is Nothing Then shown = suggested.AddressLocal(True, True, Application.ReferenceStyle)
    If Len(shown) >= LONGEST_DEFAULT Then shown = ""
    Set AskRange = RangeOrNothing(Application.InputBox(Prompt:=question, Title:="Full Report", Default:=shown, Type:=8))
End Function

' InputBox gives a Range, or False on Cancel. Only an argument can take either one.
Private Function RangeOrNothing(ByRef answer As Variant) As Range
    If IsObject(answer) Then Set RangeOrNothing = answer
End Function

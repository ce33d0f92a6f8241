Attribute VB_Name = "Refreshing"
' Refresh Report: a report's cells are replaced where they stand, so formulas and charts keep pointing at them.
Option Explicit
Option Private Module

' Refreshes the active report or, from any other sheet, every report. Returns what to tell the user, if anything.
Public Function RefreshReports(ByVal book As Workbook) As String
    Dim places As Variant, sheet As Worksheet, reportSheets As New Collection, outcomes As String
    places = Ask(Array("places"))
    ' Ungroups the sheets, so that nothing pasted on a report can reach another sheet.
    book.ActiveSheet.Select
    If TypeName(book.ActiveSheet) = "Worksheet" Then
        If IsReport(book.ActiveSheet, places) Then
            RefreshOne book.ActiveSheet, places
            Exit Function
        End If
    End If
    For Each sheet In book.Worksheets
        If IsReport(sheet, places) Then reportSheets.Add sheet
    Next sheet
    If reportSheets.Count = 0 Then Refuse "This workbook has no report to refresh. Make one with Full Report."
    For Each sheet In reportSheets
        outcomes = outcomes & vbLf & sheet.Name & ": " & OutcomeOf(sheet, places)
    Next sheet
    RefreshReports = Mid$(outcomes, 2)
End Function

' One report's failure does not hold up the others.
Private Function OutcomeOf(ByVal report As Worksheet, ByRef places As Variant) As String
    On Error GoTo Failed
    Application.EnableCancelKey = xlErrorHandler
    If RefreshOne(report, places) Then OutcomeOf = "refreshed." Else OutcomeOf = "left as it was."
    Exit Function
Failed:
    If Err.Number = USER_INTERRUPT Then Err.Raise USER_INTERRUPT
    OutcomeOf = "not refreshed. " & Err.Description
End Function

Private Function IsReport(ByVal sheet As Worksheet, ByRef places As Variant) As Boolean
    Dim record As Variant
    IsReport = Not OwnName(sheet, places(SOURCE_NAME)) Is Nothing
    record = sheet.Range(places(RECORD_CELL)).Value2
    If Not IsReport And VarType(record) = vbString Then IsReport = AskWhether(Array("is_record", record))
End Function

' False if the user chose to keep their changes.
Private Function RefreshOne(ByVal report As Worksheet, ByRef places As Variant) As Boolean
    Dim record As Variant, source As Range, rowsSheet As Worksheet, written As Variant, edited As Boolean
    record = report.Range(places(RECORD_CELL)).Value2
    Set source = SourceFor(report, places, AskWhether(Array("record_grows", record)))
    Set rowsSheet = RowsSheetOf(report, places)
    RequireUnprotected report
    If rowsSheet Is Nothing Then RequireRoomForSheets report.Parent Else RequireUnprotected rowsSheet
    edited = IsEdited(report, places)
    written = AskToWrite(Array("refreshed_report", BlockOf(source, HiddenRowsOf(source)), record))
    If edited Or HasNotes(report, written(REPORT_WIDTH)) Or HasNotes(rowsSheet, written(ROWS_WIDTH)) Then
        If MsgBox("'" & report.Name & "' or its table of rows has changes or notes of yours. Refreshing erases them." & _
            vbLf & vbLf & "Refresh it anyway?", vbYesNo + vbExclamation + vbDefaultButton2, ADD_IN_TITLE) <> vbYes Then
            Ask Array("discard")
            Exit Function
        End If
    End If
    Rewrite report, rowsSheet, written, places
    PointName report, places(SOURCE_NAME), source
    RefreshOne = True
End Function

Public Function IsEdited(ByVal report As Worksheet, ByRef places As Variant) As Boolean
    IsEdited = AskWhether(Array("is_edited", report.Range(places(RECORD_CELL)).Value2, _
        AllValues(report), AllValues(RowsSheetOf(report, places))))
End Function

Private Function AllValues(ByVal sheet As Worksheet) As Variant
    If Not sheet Is Nothing Then AllValues = Spanning(sheet.Cells(1, 1), sheet.UsedRange).Value2
End Function

Private Function SourceFor(ByVal report As Worksheet, ByRef places As Variant, ByVal grows As Boolean) As Range
    Dim source As Range
    If OwnName(report, places(SOURCE_NAME)) Is Nothing Then
        Refuse "This report was made by the command linreg-xl report. Run that command again to refresh it."
    End If
    Set source = TargetOf(report, places(SOURCE_NAME))
    If source Is Nothing Then
        Refuse "The data that this report was made from has been deleted, or is in another workbook. " & _
            "The report is unchanged. Make a new one with Full Report."
    End If
    If grows Then Set source = Grown(source)
    If source.Rows.Count < 2 Or source.Columns.Count < 2 Then
        Refuse "Too little is left of the data that this report was made from. The report is unchanged."
    End If
    Set SourceFor = source
End Function

' Nothing if the sheet is gone, or an earlier copy of the report has it: each needs a table of its own.
Private Function RowsSheetOf(ByVal report As Worksheet, ByRef places As Variant) As Worksheet
    Dim corner As Range, other As Worksheet, otherCorner As Range
    Set corner = TargetOf(report, places(ROWS_NAME))
    If corner Is Nothing Then Exit Function
    ' Moved, as by a cut and paste into another sheet. What is around it now is not ours to replace.
    If corner.Address <> "$A$1" Then Exit Function
    For Each other In report.Parent.Worksheets
        If other.Name = report.Name Then Exit For
        Set otherCorner = TargetOf(other, places(ROWS_NAME))
        If Not otherCorner Is Nothing Then
            If otherCorner.Worksheet.Name = corner.Worksheet.Name Then Exit Function
        End If
    Next other
    Set RowsSheetOf = corner.Worksheet
End Function

' Both sheets are replaced, or neither. Excel makes one paste whole or not at all.
Private Sub Rewrite(ByVal report As Worksheet, ByVal rowsSheet As Worksheet, ByRef written As Variant, ByRef places As Variant)
    Dim fresh As Workbook, backup As Worksheet, shown As Object, halfDone As Boolean, failure As String
    Set shown = report.Parent.ActiveSheet
    On Error GoTo Failed
    Set fresh = OpenWritten(written)
    ' The charts stay where they are.
    Application.CopyObjectsWithCells = False
    Set backup = fresh.Worksheets.Add
    CopyColumns report, backup, written(REPORT_WIDTH), written(LAYOUT_ROWS)
    CopyColumns fresh.Worksheets(written(REPORT_SHEET)), report, written(REPORT_WIDTH), written(LAYOUT_ROWS)
    halfDone = True
    If rowsSheet Is Nothing Then
        fresh.Worksheets(written(ROWS_SHEET)).Copy After:=report
        PointName report, places(ROWS_NAME), report.Parent.ActiveSheet.Cells(1, 1)
    Else
        CopyColumns fresh.Worksheets(written(ROWS_SHEET)), rowsSheet, written(ROWS_WIDTH), 0
    End If
    halfDone = False
    GoTo Finish
Failed:
    failure = Err.Description
    Resume Finish
Finish:
    On Error GoTo 0
    If halfDone Then CopyColumns backup, report, written(REPORT_WIDTH), written(LAYOUT_ROWS)
    CloseWritten fresh
    report.Parent.Activate
    shown.Activate
    If failure <> "" Then Refuse "The report is unchanged. " & failure
End Sub

' Whole columns bring their values, formats, merges and widths, and clear what lies below.
Private Sub CopyColumns(ByVal origin As Worksheet, ByVal target As Worksheet, ByVal columnCount As Long, ByVal rowCount As Long)
    Dim r As Long
    ShowFilteredRows origin
    ShowFilteredRows target
    origin.Cells(1, 1).Resize(1, columnCount).EntireColumn.Copy _
        Destination:=target.Cells(1, 1).Resize(1, columnCount).EntireColumn
    For r = 1 To rowCount
        target.Rows(r).Hidden = origin.Rows(r).Hidden
        If Not origin.Rows(r).Hidden Then target.Rows(r).RowHeight = origin.Rows(r).RowHeight
    Next r
End Sub

' Copying and pasting both pass over filtered rows.
Private Sub ShowFilteredRows(ByVal sheet As Worksheet)
    Dim table As ListObject
    For Each table In sheet.ListObjects
        If table.ShowAutoFilter Then
            If table.AutoFilter.FilterMode Then table.AutoFilter.ShowAllData
        End If
    Next table
    If sheet.FilterMode Then sheet.ShowAllData
End Sub

Private Sub RequireUnprotected(ByVal sheet As Worksheet)
    If sheet.ProtectContents Then Refuse "'" & sheet.Name & "' is protected. Use Review > Unprotect Sheet first."
End Sub

' Late-bound, because Excel 2016 and 2019 have no threaded comments.
Private Function HasNotes(ByVal sheet As Object, ByVal columnCount As Long) As Boolean
    Dim threads As Object
    If sheet Is Nothing Then Exit Function
    On Error Resume Next
    Set threads = sheet.CommentsThreaded
    On Error GoTo 0
    HasNotes = AnyWithin(sheet.Comments, columnCount) Or AnyWithin(threads, columnCount)
End Function

Private Function AnyWithin(ByVal notes As Object, ByVal columnCount As Long) As Boolean
    Dim note As Object
    If notes Is Nothing Then Exit Function
    For Each note In notes
        If note.Parent.Column <= columnCount Then AnyWithin = True
    Next note
End Function

Private Function OwnName(ByVal sheet As Worksheet, ByVal shortName As String) As Object
    Dim candidate As Object
    For Each candidate In sheet.Names
        If Right$(candidate.Name, Len(shortName) + 1) = "!" & shortName Then Set OwnName = candidate
    Next candidate
End Function

' Nothing if the name is gone, has become #REF!, or leads out of the workbook.
Private Function TargetOf(ByVal sheet As Worksheet, ByVal shortName As String) As Range
    Dim target As Range
    On Error Resume Next
    Set target = OwnName(sheet, shortName).RefersToRange
    On Error GoTo 0
    If target Is Nothing Then Exit Function
    If target.Worksheet.Parent.Name = sheet.Parent.Name Then Set TargetOf = target
End Function

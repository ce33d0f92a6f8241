Attribute VB_Name = "Reports"
' Full Report: Python writes a temporary workbook, and its two sheets are copied in.
Option Explicit
Option Private Module

' The reply to "places".
Public Const RECORD_CELL As Long = 0
Public Const SOURCE_NAME As Long = 1
Public Const ROWS_NAME As Long = 2
' The reply to "new_report" and "refreshed_report".
Public Const WRITTEN_PATH As Long = 0
Public Const REPORT_SHEET As Long = 1
Public Const ROWS_SHEET As Long = 2
Public Const REPORT_WIDTH As Long = 3
Public Const ROWS_WIDTH As Long = 4
Public Const LAYOUT_ROWS As Long = 5

Public Sub FullReport(ByVal intercept As Boolean, ByVal degree As Long)
    Dim y As Range, x As Range, source As Range, hiddenRows As String, visibleOnly As Long
    If TypeName(Application.Selection) <> "Range" Then Refuse "Click a cell in your data first."
    RequireRoomForSheets ActiveWorkbook
    If Not AskColumns(Application.Selection, y, x) Then Exit Sub
    Set source = SourceOf(y, x)
    hiddenRows = HiddenRowsOf(source)
    visibleOnly = AskVisibleOnly(hiddenRows)
    If visibleOnly = vbCancel Then Exit Sub
    AddReport source, AskToWrite(Array("new_report", BlockOf(source, hiddenRows), y.Column, ColumnsOf(x), intercept, _
        degree, visibleOnly = vbYes, IsWholeList(y), SheetNames(source.Worksheet.Parent)))
End Sub

' With alerts on, Excel would interrupt a long report to say that it is waiting for another application.
Public Function AskToWrite(ByRef request As Variant) As Variant
    Application.DisplayAlerts = False
    AskToWrite = Ask(request)
End Function

' Adds both sheets and their names, or nothing.
Public Sub AddReport(ByVal source As Range, ByRef written As Variant)
    Dim book As Workbook, fresh As Workbook, report As Worksheet, places As Variant
    Dim namesBefore As String, failure As String, i As Long
    Set book = source.Worksheet.Parent
    namesBefore = "/" & SheetNames(book) & "/"
    On Error GoTo Failed
    places = Ask(Array("places"))
    Set fresh = OpenWritten(written)
    Application.CopyObjectsWithCells = True
    fresh.Worksheets.Copy After:=source.Worksheet
    Set report = book.Worksheets(written(REPORT_SHEET))
    PointName report, places(SOURCE_NAME), source
    PointName report, places(ROWS_NAME), book.Worksheets(written(ROWS_SHEET)).Cells(1, 1)
    CloseWritten fresh
    ' Select, unlike Activate, also ungroups the copied sheets.
    book.Activate
    report.Select
    Exit Sub
Failed:
    failure = Err.Description
    Resume RollBack
RollBack:
    On Error GoTo 0
    For i = book.Sheets.Count To 1 Step -1
        If InStr(namesBefore, "/" & book.Sheets(i).Name & "/") = 0 Then book.Sheets(i).Delete
    Next i
    CloseWritten fresh
    book.Activate
    source.Worksheet.Select
    Refuse failure
End Sub

Public Sub RequireRoomForSheets(ByVal book As Workbook)
    If book.ProtectStructure Then
        Refuse "The workbook is protected, so no sheet can be added. Turn off Review > Protect Workbook first."
    End If
    If book.Excel8CompatibilityMode Then
        Refuse "The workbook is in the old .xls format. Save it as .xlsx, close it and open it again first."
    End If
End Sub

' From here on Excel stays quiet, until the button that was pressed restores its settings.
' Esc is off too, because it would leave the work half done.
Public Function OpenWritten(ByRef written As Variant) As Workbook
    Application.EnableCancelKey = xlDisabled
    Application.ScreenUpdating = False
    Application.EnableEvents = False
    Set OpenWritten = Workbooks.Open(Filename:=written(WRITTEN_PATH), UpdateLinks:=0, ReadOnly:=True, AddToMru:=False)
End Function

Public Sub CloseWritten(ByRef fresh As Workbook)
    If Not fresh Is Nothing Then fresh.Close SaveChanges:=False
    Set fresh = Nothing
    Ask Array("discard")
End Sub

' Scoped to the report, so that it follows renames and moves, and goes when the report goes.
Public Sub PointName(ByVal report As Worksheet, ByVal shortName As String, ByVal target As Range)
    report.Names.Add Name:=shortName, _
        RefersTo:="='" & Replace(target.Worksheet.Name, "'", "''") & "'!" & target.Address
End Sub

Public Function SheetNames(ByVal book As Workbook) As String
    Dim sheet As Object, joinedNames As String
    For Each sheet In book.Sheets
        joinedNames = joinedNames & "/" & sheet.Name
    Next sheet
    SheetNames = Mid$(joinedNames, 2)
End Function

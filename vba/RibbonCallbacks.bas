Attribute VB_Name = "RibbonCallbacks"
' The ribbon's callbacks. Their names are long because all add-ins share one set of callback names.
Option Explicit

Private ribbon As IRibbonUI
Private withoutIntercept As Boolean
Private degreeIndex As Long

' Whatever happens, Excel's settings end as they began, and a failure is one message.
Public Sub LinregPressed(control As IRibbonControl)
    Dim updating As Boolean, eventsOn As Boolean, alerts As Boolean, withObjects As Boolean
    Dim news As String, failure As String
    updating = Application.ScreenUpdating
    eventsOn = Application.EnableEvents
    alerts = Application.DisplayAlerts
    withObjects = Application.CopyObjectsWithCells
    On Error GoTo Failed
    Application.EnableCancelKey = xlErrorHandler
    ForgetFailedStart
    news = Perform(control.ID)
    GoTo Restore
Failed:
    failure = Err.Description
    Resume Restore
Restore:
    On Error Resume Next
    Application.CopyObjectsWithCells = withObjects
    Application.DisplayAlerts = alerts
    Application.EnableEvents = eventsOn
    Application.ScreenUpdating = updating
    If failure <> "" Then Warn failure
    If news <> "" Then Tell news
End Sub

Private Function Perform(ByVal buttonId As String) As String
    Select Case buttonId
        Case "linregFullReport"
            FullReport Not withoutIntercept, degreeIndex + 1
        Case "linregRefresh"
            If ActiveWorkbook Is Nothing Then Refuse "Open the workbook that holds the report, with editing enabled."
            Perform = RefreshReports(ActiveWorkbook)
        Case "linregTemplate"
            NewFromTemplate
        Case "linregHelp"
            ShowHelp
        Case "linregRestart"
            StopServer
            Perform = "Python is running linreg_xl " & CallPython("LR_VERSION", Array()) & "."
            If Not ActiveWorkbook Is Nothing Then Application.CalculateFull
        Case "linregSelfTest"
            Perform = RunSelfTest()
    End Select
End Function

Public Sub LinregLoaded(loaded As IRibbonUI)
    Set ribbon = loaded
End Sub

' Each window has a ribbon of its own, which would go on showing the choices last made in that window.
Public Sub LinregShowChoices()
    If Not ribbon Is Nothing Then ribbon.Invalidate
End Sub

Public Sub LinregGetIntercept(control As IRibbonControl, ByRef returnedValue As Variant)
    returnedValue = Not withoutIntercept
End Sub

Public Sub LinregSetIntercept(control As IRibbonControl, pressed As Boolean)
    withoutIntercept = Not pressed
End Sub

Public Sub LinregGetDegree(control As IRibbonControl, ByRef returnedValue As Variant)
    returnedValue = degreeIndex
End Sub

Public Sub LinregSetDegree(control As IRibbonControl, itemId As String, itemIndex As Integer)
    degreeIndex = itemIndex
End Sub

' Listens to Excel. Nothing here may raise: an unhandled error would also end the listening.
Option Explicit

Private WithEvents host As Application
Private described As Boolean

Private Sub Workbook_Open()
    Dim book As Workbook
    Set host = Application
    For Each book In Application.Workbooks
        host_WorkbookOpen book
    Next book
    DescribeOnce
End Sub

Private Sub host_WorkbookOpen(ByVal Wb As Workbook)
    On Error GoTo Failed
    If Not Wb.IsAddin Then PrepareOpened Wb
    Exit Sub
Failed:
    Warn "The LR_ formulas in " & Wb.Name & " could not be connected to the add-in. " & _
        "If the workbook is protected, unprotect it, save it and open it again." & vbLf & vbLf & Err.Description
End Sub

Private Sub host_WindowActivate(ByVal Wb As Workbook, ByVal Wn As Window)
    On Error Resume Next
    DescribeOnce
    LinregShowChoices
End Sub

' Excel may start with no workbook in view, so this is tried until it works.
Private Sub DescribeOnce()
    On Error GoTo NotYet
    If Not described Then DescribeFunctions
    described = True
NotYet:
End Sub

Attribute VB_Name = "Connection"
' Calls into linreg_xl/excel/udfs.py. Only values cross: never a range or a workbook.
Option Explicit
Option Private Module

Private Const UDF_MODULE As String = "linreg_xl.excel.udfs"
Private Const PYTHON_EXCEPTION As Long = -2147467259

Public Function CallPython(ByVal udfName As String, ByRef arguments As Variant) As Variant
    Dim server As Object
    Set server = RunningServer()
    On Error GoTo CallFailed
    ' The brackets pass copies. By reference, COM would carry all the data back again.
    CallPython = server.CallUDF(UDF_MODULE, (udfName), (arguments))
    Exit Function
CallFailed:
    If Err.Number = USER_INTERRUPT Or Err.Number = PYTHON_EXCEPTION Then Err.Raise Err.Number, , Err.Description
    Resume SecondTry
SecondTry:
    ' The server has died.
    On Error GoTo 0
    Set server = Nothing
    StopServer
    Set server = RunningServer()
    CallPython = server.CallUDF(UDF_MODULE, (udfName), (arguments))
End Function

' Runs a command of linreg_xl/excel/commands.py: its name, then its arguments. Returns an array from 0.
Public Function Ask(ByRef request As Variant) As Variant
    Dim reply As Variant
    reply = CallPython("command", request)
    If Not IsArray(reply) Then Refuse CStr(reply)
    Ask = reply
End Function

' The same for a command that answers yes or no.
Public Function AskWhether(ByRef request As Variant) As Boolean
    Dim reply As Variant
    reply = Ask(request)
    AskWhether = reply(0)
End Function

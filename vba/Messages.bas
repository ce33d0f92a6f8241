Attribute VB_Name = "Messages"
' How the add-in speaks to the user.
Option Explicit
Option Private Module

Public Const ADD_IN_TITLE As String = "Regression"
Public Const USER_INTERRUPT As Long = 18
Private Const REFUSAL As Long = 1000

' Stops the work. The button that started it shows the reason.
Public Sub Refuse(ByVal reason As String)
    Err.Raise REFUSAL, ADD_IN_TITLE, reason
End Sub

Public Sub Tell(ByVal message As String)
    MsgBox message, vbInformation, ADD_IN_TITLE
End Sub

Public Sub Warn(ByVal message As String)
    MsgBox message, vbExclamation, ADD_IN_TITLE
End Sub

<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<customUI xmlns="http://schemas.microsoft.com/office/2009/07/customui" onLoad="LinregLoaded">
  <ribbon>
    <tabs>
      <tab id="linregTab" label="Regression">
        <group id="linregReportGroup" label="Report">
          <button id="linregFullReport" label="Full Report" size="large" imageMso="ChartTrendline"
                  onAction="LinregPressed" screentip="Full Report"
                  supertip="Click a cell in your data, then confirm the columns. Adds a report with the equation, checks, tables and charts. Your cells are not changed."/>
          <button id="linregRefresh" label="Refresh Report" size="large" imageMso="Refresh"
                  onAction="LinregPressed" screentip="Refresh Report"
                  supertip="Brings this report up to date with its data, new rows included. On any other sheet, refreshes every report in the workbook."/>
          <checkBox id="linregIntercept" label="Intercept"
                    getPressed="LinregGetIntercept" onAction="LinregSetIntercept" screentip="Intercept"
                    supertip="For the next Full Report. Clear it only if y must be zero when every x is zero."/>
          <dropDown id="linregDegree" label="Degree" sizeString="1 (straight line)"
                    getSelectedItemIndex="LinregGetDegree" onAction="LinregSetDegree" screentip="Degree"
                    supertip="For the next Full Report. Above 1, it fits a curve, using the powers of each numeric x.">
            <item id="linregDegree1" label="1 (straight line)"/>
            <item id="linregDegree2" label="2 (quadratic)"/>
            <item id="linregDegree3" label="3 (cubic)"/>
            <item id="linregDegree4" label="4"/>
            <item id="linregDegree5" label="5"/>
            <item id="linregDegree6" label="6"/>
            <item id="linregDegree7" label="7"/>
            <item id="linregDegree8" label="8"/>
            <item id="linregDegree9" label="9"/>
            <item id="linregDegree10" label="10"/>
            <item id="linregDegree11" label="11"/>
            <item id="linregDegree12" label="12"/>
          </dropDown>
        </group>
        <group id="linregLearnGroup" label="Learn">
          <button id="linregTemplate" label="New from Template" size="large" imageMso="FileNew"
                  onAction="LinregPressed" screentip="New from Template"
                  supertip="Opens a new workbook that works a regression through step by step, on data that you paste in."/>
          <button id="linregHelp" label="Help" size="large" imageMso="Help"
                  onAction="LinregPressed" screentip="Help"
                  supertip="Lists every LR_ function, and what to do when one gives an error."/>
        </group>
        <group id="linregAddInGroup" label="Add-in">
          <button id="linregRestart" label="Restart Python" imageMso="Repeat"
                  onAction="LinregPressed" screentip="Restart Python"
                  supertip="Starts Python afresh and recalculates. Try this when every LR_ formula gives #VALUE!."/>
          <button id="linregSelfTest" label="Self-test" imageMso="MacroPlay"
                  onAction="LinregPressed" screentip="Self-test"
                  supertip="Tries the formulas and the buttons in scratch workbooks, and lists what passed. Your workbooks are not changed."/>
        </group>
      </tab>
    </tabs>
  </ribbon>
</customUI>

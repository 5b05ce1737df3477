<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/asmprism/AsmPrism">
    <file>learn.css</file>
    <file>contents.ui</file>
    <file>glossary.ui</file>
    <file>learn-page.ui</file>
    <file alias="glance.ui">lesson/glance.ui</file>
    <file alias="lesson-view.ui">lesson/lesson-view.ui</file>
    <file alias="live-figure.ui">lesson/live-figure.ui</file>
    <file alias="stepper.ui">lesson/stepper.ui</file>
    <file>practice-page.ui</file>
    <file alias="exercise-view.ui">tasks/exercise-view.ui</file>
    <file alias="prediction-view.ui">tasks/prediction-view.ui</file>
    <file alias="task-card.ui">tasks/task-card.ui</file>
    <file alias="tests-view.ui">tasks/tests-view.ui</file>
  </gresource>
</gresources>

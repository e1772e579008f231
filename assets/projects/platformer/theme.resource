;;;; A Pyssel resource file.  -*- mode: lisp -*-
(:resource
 :format 1
 :resources ((1 :file "sounds/switch.wav"))
 :root
 (pyssel/ui:theme
  :font-size 28.0d0
  :accent-color (:color 0.957 0.659 0.22 1.0)
  :panel-color (:color 0.122 0.094 0.196 0.88)
  :button-color (:color 0.243 0.196 0.365 1.0)
  :field-color (:color 0.063 0.047 0.11 1.0)
  :padding (:vector double-float 0.75d0 0.3d0)
  :press-sound (:resource 1)))

<?xml version="1.0" encoding="UTF-8"?>
<!-- Quiet colours: the strong ones belong to the fields. Nothing is bold: text is coloured as it is
     drawn, when a line must no longer change its size. -->
<style-scheme id="asmprism-light" name="AsmPrism light" version="1.0">
  <style name="text" foreground="#1c1c1e" background="#ffffff"/>
  <style name="macro" foreground="#00707a"/>
  <style name="skipped" foreground="#76767e"/>
  <style name="current-line" background="#e7effc"/>
  <style name="search-match" foreground="#1c1c1e" background="#f9e66b"/>
  <style name="comment" foreground="#63636b"/>
  <style name="label" foreground="#a3205f"/>
  <style name="directive" foreground="#72399a"/>
  <style name="register" foreground="#17508f"/>
  <style name="number" foreground="#8a4500"/>
  <style name="string" foreground="#1b6b45"/>
</style-scheme>

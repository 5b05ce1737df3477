<?xml version="1.0" encoding="UTF-8"?>
<!-- Quiet colours: the strong ones belong to the fields. Nothing is bold: text is coloured as it is
     drawn, when a line must no longer change its size. -->
<style-scheme id="asmprism-dark" name="AsmPrism dark" version="1.0">
  <style name="text" foreground="#f2f2f4" background="#1e1e1e"/>
  <style name="macro" foreground="#7fd8e0"/>
  <style name="skipped" foreground="#8b8b94"/>
  <style name="current-line" background="#29364a"/>
  <style name="search-match" foreground="#1c1c1e" background="#f9e66b"/>
  <style name="comment" foreground="#a8a8b0"/>
  <style name="label" foreground="#f7a8cf"/>
  <style name="directive" foreground="#d5aef0"/>
  <style name="register" foreground="#9cc8f7"/>
  <style name="number" foreground="#f5c08a"/>
  <style name="string" foreground="#8fdcae"/>
</style-scheme>

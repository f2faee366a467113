# Reads the headers' comments to Doxygen as they are meant. The first is about the file. Any other
# is about all the functions that follow it, up to a blank line or the next comment.
FILENAME ~ /[.]md$/ { gsub(/\]\([^)]*\)/, ""); gsub(/\[/, ""); print; next }
NR == 1 && !/\\file/ { print "/// \\file" }
/^ *\/\/\/( |$)/ {
  comment = (in_comment ? comment "\n" : "") $0
  in_comment = 1
  sub(/<surefoot\//, "\\<surefoot/")
  print
  next
}
{
  if (declared && !in_comment && comment != "" && /\(/) print comment
  if (/^ *$/ || /^ *(#|};|struct |class |enum )/) comment = ""
  declared = /;$/
  in_comment = 0
  print
}

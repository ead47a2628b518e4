# Writes `output`, which defines page_template, page_style and page_script as the text of the files in the variables
# `template`, `style` and `script`.
set(source "#include \"reports/page_files.hpp\"\n\nnamespace lockstep::reports {\n")
foreach(name template style script)
  string(APPEND source "const std::string_view page_${name} = R\"embedded(")
  foreach(file IN LISTS ${name})
    file(READ ${file} text)
    string(APPEND source "${text}")
  endforeach()
  string(APPEND source ")embedded\";\n")
endforeach()
file(WRITE ${output} "${source}}\n")

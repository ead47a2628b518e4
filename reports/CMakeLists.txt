lockstep_library(reports . lockstep_support nlohmann_json::nlohmann_json)

# The page's files become the texts that page_files.hpp declares. The scripts are joined in this order.
set(scripts elements charts findings scores conformance space match history main)
list(TRANSFORM scripts REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/page/\\0.js")
set(template ${CMAKE_CURRENT_SOURCE_DIR}/page/index.mustache)
set(style ${CMAKE_CURRENT_SOURCE_DIR}/page/style.css)
add_custom_command(
  OUTPUT page_files.cpp
  COMMAND ${CMAKE_COMMAND} -Dtemplate=${template} -Dstyle=${style} "-Dscript=${scripts}" -Doutput=page_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${template} ${style} ${scripts}
  COMMENT "Embedding the report's page"
  VERBATIM)
target_sources(lockstep_reports PRIVATE page_files.cpp)

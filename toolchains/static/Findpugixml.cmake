# pugixml's own package file names only the shared library.
if(NOT TARGET pugixml::pugixml)
  find_library(pugixml_ARCHIVE libpugixml.a REQUIRED)
  add_library(pugixml::pugixml INTERFACE IMPORTED)
  target_link_libraries(pugixml::pugixml INTERFACE ${pugixml_ARCHIVE})
endif()
set(pugixml_FOUND TRUE)

halfspace_test(content
  SOURCES model_test.cpp obj_test.cpp solids_test.cpp text_test.cpp toml_edit_test.cpp toml_test.cpp
  LINKS halfspace::content)
target_compile_definitions(content_test PRIVATE ASSETS_FOLDER="${PROJECT_SOURCE_DIR}/assets")

add_compile_definitions(GROUSER_SANITIZED)
if(GROUSER_SANITIZER STREQUAL thread)
  set(flags -fsanitize=thread)
  # A definition for one file would keep it out of its folder's unity file, and from the precompiled header.
  add_compile_definitions(GROUSER_PLAIN_THREADS)
else()
  # The packaged libraries have no type information for the check of virtual calls. The standard library's own
  # assertions catch an index that is wrong but stays within a vector's capacity.
  set(flags -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=undefined)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
add_compile_options(${flags} -fno-omit-frame-pointer)
add_link_options(${flags})

# Parsing the headers takes most of a file's time, so the files of a folder are compiled, and linted,
# in groups. Names in unnamed namespaces must therefore differ within a folder.
function(bitpress_group_sources target)
    set(most_in_group 12)
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
    foreach(source IN LISTS ARGN)
        if(source MATCHES "([^/]+)/[^/]+\\.cpp$")
            set(folder ${CMAKE_MATCH_1})
            list(LENGTH seen_${folder} count)
            list(APPEND seen_${folder} "${source}")
            math(EXPR group "${count} / ${most_in_group}")
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder}_${group})
        endif()
    endforeach()
endfunction()

// resave_project FILE [NAME]
//
// Loads a project and saves it again as the window does, with its first run renamed if asked.

#include "engine/pipeline/project.h"

#include <iostream>

int main(int argc, char** argv)
{
    try {
        const std::vector<std::string> arguments(argv + 1, argv + argc);
        bitpress::Project project = bitpress::Project::load(arguments.at(0));
        if (arguments.size() > 1) {
            project.runs.at(0).name = arguments[1];
        }
        project.save(arguments[0]);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

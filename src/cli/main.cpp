#include "cli/run.h"

#include <iostream>

int main(int argc, char** argv)
{
    try {
        return bitpress::cli::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}

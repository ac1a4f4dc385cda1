// Turns a model into a verified int8 bundle.

#include <bitpress/bitpress.h>

#include <iostream>

int main(int argc, char** argv)
{
    if (argc != 4) {
        std::cerr << "usage: compress MODEL SAMPLES OUTPUT\n";
        return 2;
    }
    try {
        bitpress::api::Request request;
        request.model.source = argv[1];
        request.calibration = argv[2];
        request.output = argv[3];

        bitpress::api::Monitor monitor;
        monitor.onProgress = [](const auto& progress) { std::cerr << progress.text << '\n'; };
        monitor.onWarning = [](const auto& text) { std::cerr << "warning: " << text << '\n'; };

        const bitpress::api::Bundle bundle = bitpress::api::compress(request, monitor);
        std::cout << bundle.modelFile.string() << '\n' << bundle.summary;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}

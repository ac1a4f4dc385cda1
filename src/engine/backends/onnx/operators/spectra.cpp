// Fourier transforms. Their values have a last axis of real and imaginary parts, or of the real
// part alone; see complex_pairs.h.

#include "engine/backends/onnx/builder.h"

#include <algorithm>
#include <cmath>

namespace bitpress::lowering {
namespace {

/// Throws unless `withComplexPairs` has given the input its axis of parts, as it does outside
/// subgraphs.
void requireParts(Builder& b)
{
    b.requireOpset(17);
    b.refuseFloat64();
    if (b.producerOf("self", "aten.stack.default") == nullptr) {
        throw NoLowering("complex values");
    }
}

std::string realPart(Builder& b, const std::string& parts)
{
    return b.add("Gather", {parts, b.integer(0)}, {{"axis", int64_t{-1}}});
}

/// Cuts an axis to `length`, or extends it with zeros.
std::string resizedTo(Builder& b, const std::string& value, int64_t rank, int64_t axis,
                      const std::string& length)
{
    const std::string change = b.add("Sub", {length, b.lengthOf(value, axis)});
    return b.add("Pad", {value, b.concat({b.integers(Shape(rank + axis)), b.unsqueeze(change, {0}),
                                          b.integers(Shape(rank - axis - 1))})});
}

/// Completes half a spectrum with its mirrored conjugate, to `length` bins.
std::string wholeSpectrum(Builder& b, const std::string& given, int64_t rank, int64_t axis,
                          const std::string& length)
{
    const std::string bins = b.add("Add", {b.add("Div", {length, b.integer(2)}), b.integer(1)});
    const std::string half = resizedTo(b, given, rank, axis, bins);
    const std::string mirrored =
        b.add("Range", {b.add("Sub", {length, bins}), b.integer(0), b.integer(-1)});
    const std::string rest = b.add("Gather", {half, mirrored}, {{"axis", axis}});
    return b.concat({half, b.add("Mul", {rest, b.constant(Tensor::of<float>({1, -1}))})}, axis);
}

struct Transform {
    bool isInverse = false;
    /// Whether the signal is real, so that the last axis holds half the spectrum.
    bool isReal = false;
    /// The axes to take if the node names none, counted from the last; 0 for all.
    int64_t usualAxes = 1;
};

/// The transform is divided by its number of points to this power.
double normalizingPower(const Node& node, bool isInverse)
{
    if (node.find("normalization") != nullptr) {
        return node.number("normalization", 0) / 2;
    }
    const std::string norm = node.text("norm", "backward");
    return norm == "ortho" ? 0.5 : static_cast<double>((norm == "forward") != isInverse);
}

Results fourier(Builder& b, const Transform& kind)
{
    requireParts(b);
    const Node& node = b.node();
    const int64_t rank = b.info("self").rank() + 1; // DFT needs a batch axis in front
    std::vector<Argument> lengths;
    for (const char* name : {"n", "s", "last_dim_size"}) {
        if (const Argument* given = node.find(name)) {
            lengths =
                given->as<ArgumentList>() ? given->as<ArgumentList>()->items : std::vector{*given};
        }
    }
    int64_t count = kind.usualAxes > 0 ? kind.usualAxes : rank - 2;
    count = kind.usualAxes == 0 && !lengths.empty() ? std::ssize(lengths) : count;
    const std::vector<int64_t> axes = node.integers("dim", consecutive(-count, count));
    lengths.insert(lengths.begin(), axes.size() - lengths.size(), Argument{int64_t{-1}});

    // ONNX's inverse divides by the number of points already.
    const double power = normalizingPower(node, kind.isInverse) - (kind.isInverse ? 1 : 0);
    std::string value = b.unsqueeze(b.tensor("self"), {0});
    for (size_t step = 0; step < axes.size(); ++step) {
        const size_t i = kind.isInverse ? step : axes.size() - 1 - step;
        const int64_t axis = axes[i] < 0 ? axes[i] + rank - 1 : axes[i] + 1;
        const bool isHalf = kind.isReal && i + 1 == axes.size();
        const bool isGiven = lengths[i].number() != -1;
        std::string length =
            isGiven ? b.operand(lengths[i], DType::Int64) : b.lengthOf(value, axis);
        if (isHalf && kind.isInverse) {
            length = isGiven ? length
                             : b.add("Mul", {b.add("Sub", {length, b.integer(1)}), b.integer(2)});
            value = wholeSpectrum(b, value, rank, axis, length);
        } else if (isGiven) {
            value = resizedTo(b, value, rank, axis, length);
        }
        const bool isOneSided = isHalf && !kind.isInverse && node.integer("onesided", 1) != 0;
        value = b.add("DFT", {value},
                      {{"axis", axis},
                       {"inverse", int64_t{kind.isInverse}},
                       {"onesided", int64_t{isOneSided}}});
        if (power != 0) {
            const std::string points = b.cast(length, DType::Int64, DType::Float32);
            value = b.add("Div", {value, b.add("Pow", {points, b.scalar(power, DType::Float32)})});
        }
    }
    value = b.add("Squeeze", {value, b.integers({0})});
    return kind.isReal && kind.isInverse ? realPart(b, value) : value;
}

/// The window, centred in `size` points.
std::string frameWindow(Builder& b, int64_t size)
{
    const int64_t length = b.node().integer("win_length", size);
    const std::string window = b.node().find("window") != nullptr
                                   ? b.operand("window", DType::Float32)
                                   : b.constant(Tensor::of(std::vector<float>(length, 1)));
    const int64_t before = (size - length) / 2;
    return length == size ? window
                          : b.add("Pad", {window, b.integers({before, size - length - before})});
}

/// [batch, samples, parts] to [batch, bins, frames, 2]; the batch is optional.
Results shortTimeFourier(Builder& b)
{
    requireParts(b);
    const Node& node = b.node();
    const bool isBatched = b.info("self").rank() == 3;
    const int64_t size = node.integer("n_fft", 0);
    if (b.info("self").sizes.back().fixed() != 1 || node.integer("align_to_window", 0) != 0) {
        throw NoLowering("a complex signal, or frames aligned to the window");
    }
    std::string signal = isBatched ? b.tensor("self") : b.unsqueeze(b.tensor("self"), {0});
    if (node.target == "aten.stft.center" && node.integer("center", 1) != 0) {
        const std::string mode = node.text("pad_mode", "reflect");
        signal = b.add("Pad", {signal, b.integers({0, size / 2, 0, 0, size / 2, 0})},
                       {{"mode", mode == "replicate" ? "edge" : mode}});
    }
    std::string spectrum = b.add("STFT",
                                 {signal, b.integer(node.integer("hop_length", size / 4)),
                                  frameWindow(b, size), b.integer(size)},
                                 {{"onesided", node.integer("onesided", 1)}});
    spectrum = b.transpose(spectrum, 4, 1, 2);
    if (node.integer("normalized", 0) != 0) {
        spectrum = b.add("Div", {spectrum, b.scalar(std::sqrt(size), DType::Float32)});
    }
    return isBatched ? spectrum : b.add("Squeeze", {spectrum, b.integers({0})});
}

/// Transforms each frame back, adds the overlapping frames up, and divides by the windows' sum.
Results inverseShortTimeFourier(Builder& b)
{
    requireParts(b);
    const Node& node = b.node();
    const bool isBatched = b.info("self").rank() == 4;
    const int64_t size = node.integer("n_fft", 0);
    const int64_t hop = node.integer("hop_length", size / 4);
    if (node.integer("return_complex", 0) != 0) {
        throw NoLowering("a complex signal");
    }
    b.requireOpset(18);
    const std::string spectrum = isBatched ? b.tensor("self") : b.unsqueeze(b.tensor("self"), {0});
    const std::string window = b.unsqueeze(frameWindow(b, size), {0, 2});
    const std::string frames =
        realPart(b, b.add("DFT", {wholeSpectrum(b, spectrum, 4, 1, b.integer(size))},
                          {{"axis", int64_t{1}}, {"inverse", int64_t{1}}}));
    const std::string count = b.shapeOf(frames, 2, 3);
    const std::string length =
        b.add("Add", {b.add("Mul", {count, b.integers({hop})}), b.integers({size - hop})});
    const auto overlapped = [&](const std::string& columns) {
        const std::string image =
            b.add("Col2Im", {columns, b.concat({b.integers({1}), length}), b.integers({1, size})},
                  {{"strides", Shape{1, hop}}});
        return b.add("Flatten", {image});
    };
    const std::string squares = b.add("Expand", {b.add("Mul", {window, window}), count});
    const int64_t margin = node.integer("center", 1) != 0 ? size / 2 : 0;
    std::string signal =
        b.add("Div", {overlapped(b.add("Mul", {frames, window})), overlapped(squares)});
    const bool hasLength = node.find("length") != nullptr;
    signal = b.slice(signal, 1, b.integers({margin}),
                     b.integers({hasLength || margin == 0 ? toTheEnd : -margin}));
    if (hasLength) {
        signal = resizedTo(b, signal, 2, 1, b.operand("length", DType::Int64));
    }
    if (node.integer("normalized", 0) != 0) {
        signal = b.add("Mul", {signal, b.scalar(std::sqrt(size), DType::Float32)});
    }
    return isBatched ? signal : b.add("Squeeze", {signal, b.integers({0})});
}

} // namespace

Lowerings spectra()
{
    Lowerings all{{"aten.stft", shortTimeFourier}, {"aten.istft", inverseShortTimeFourier}};
    const auto add = [&](const std::string& name, const Transform& kind) {
        all["aten." + name] = [kind](Builder& b) { return fourier(b, kind); };
    };
    for (const auto& [ending, axes] : std::map<std::string, int64_t>{{"", 1}, {"2", 2}, {"n", 0}}) {
        add("fft_fft" + ending, {false, false, axes});
        add("fft_ifft" + ending, {true, false, axes});
        add("fft_rfft" + ending, {false, true, axes});
        add("fft_irfft" + ending, {true, true, axes});
    }
    add("_fft_r2c", {false, true});
    add("_fft_c2r", {true, true});
    return all;
}

} // namespace bitpress::lowering

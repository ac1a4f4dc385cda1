#pragma once

// Included first under the thread sanitizer. Protobuf would add a member to each message if it saw
// the sanitizer, and libonnx is built without one.
#if __has_include(<absl/base/config.h>)
#include <absl/base/config.h>
#undef ABSL_HAVE_THREAD_SANITIZER
#endif

"""The bridge's entry point. Bitpress starts it with any Python that has torch."""

from bitpress_bridge.protocol import serve

if __name__ == "__main__":
    serve()

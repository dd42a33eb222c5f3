package dev.firesteel.network;

import java.io.InputStream;

/**
 * A stream to serve. The transport reads {@code size} bytes on an event loop, no faster than the
 * peer takes them, and closes {@code bytes}.
 */
public record StreamSource(long size, InputStream bytes) {}
